"""Whether everything on a narrow screen can be read and reached."""

PHONE = {"width": 390, "height": 700}

# Text must be large enough, and within the window and its frame. A control must be on top once scrolled to.
FAULTS = """async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const root = document.querySelector("dialog[open]") ?? document.body, faults = [];
  const seen = (element) =>
    element.checkVisibility({ opacityProperty: true }) && !element.closest("svg, option");
  const clips = (element) => ["hidden", "clip"].includes(getComputedStyle(element).overflowY);
  const scrolls = (element) => ["auto", "scroll"].includes(getComputedStyle(element).overflowY);
  const frames = ".button, .door, .seat, .panel, .felt, .centre, .caption";
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), range = document.createRange();
  for (let node; (node = walker.nextNode()); ) {
    const text = node.data.trim(), parent = node.parentElement, style = getComputedStyle(parent);
    if (!text || !seen(parent) || style.fontSize === "0px") continue;
    range.selectNode(node);
    const box = (style.textOverflow === "ellipsis" ? parent : range).getBoundingClientRect();
    const middle = box.top + box.height / 2;
    if (box.left < -1 || box.right > innerWidth + 1) faults.push(`off the side: ${text}`);
    if (parseFloat(style.fontSize) < 10 && !parent.closest("[aria-hidden]")) faults.push(`tiny: ${text}`);
    for (let frame = parent; frame && !scrolls(frame); frame = frame.parentElement) {
      if (!clips(frame) && !frame.matches(frames)) continue;
      const room = frame.getBoundingClientRect();
      const beside = box.left < room.left - 2 || box.right > room.right + 2;
      if (beside || middle < room.top - 9 || middle > room.bottom)
        faults.push(`outside its ${frame.className}: ${text}`);
    }
  }
  const controls = [...root.querySelectorAll("button, a, input, select")].filter(seen);
  const middleTiles = ".tiles li:nth-child(n + 4):not(:last-child) *";
  for (const control of controls.filter((each) => !each.matches(middleTiles))) {
    control.scrollIntoView({ block: "center" });
    const box = control.getBoundingClientRect(), name = control.ariaLabel ?? control.textContent.trim();
    const top = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    if (box.right > innerWidth + 1 || !control.contains(top)) faults.push(`out of reach: ${name}`);
    if (Math.min(box.width, box.height) < 24) faults.push(`too small to tap: ${name}`);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return faults;
}"""


def assert_fits(page):
    assert page.evaluate(FAULTS) == []
