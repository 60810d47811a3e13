"""The two ways in which a control leaves whatever the loop was doing."""


class Stopped(Exception):
    """The sitting is left as it stands."""


class Rewound(Exception):
    """The open question is gone, as after an undo. Narration goes on from `step`."""

    def __init__(self, remark: str, step: int) -> None:
        self.remark = remark
        self.step = step
