"""Documents for tests, as bytes. A part is a paragraph, a Heading, a list of bullets or a Table."""

import io

import docx
import odfdo


class Heading(str):
    pass


class Table(list):
    """Its rows. None is a cell that is merged with the one above."""

    def merges(self):
        """The first row, the last row and the column of each."""
        for column in range(len(self[0])):
            starts = [at for at, row in enumerate(self) if row[column] is not None]
            for first, after in zip(starts, [*starts[1:], len(self)], strict=True):
                if after > first + 1:
                    yield first, after - 1, column


def as_docx(*parts):
    document = docx.Document()
    for part in parts:
        if isinstance(part, Heading):
            document.add_heading(part)
        elif isinstance(part, Table):
            table = document.add_table(len(part), len(part[0]))
            for first, last, column in part.merges():
                table.cell(first, column).merge(table.cell(last, column))
            for at, row in enumerate(part):
                for column, text in enumerate(row):
                    if text:
                        table.cell(at, column).text = text
        elif isinstance(part, list):
            for text in part:
                document.add_paragraph(text, "List Bullet")
        else:
            document.add_paragraph(part)
    return _saved(document)


def as_odt(*parts):
    document = odfdo.Document("text")
    document.body.clear()
    for part in parts:
        if isinstance(part, Heading):
            document.body.append(odfdo.Header(1, str(part)))
        elif isinstance(part, Table):
            table = odfdo.Table("Πίνακας")
            table.set_values([[text or None for text in row] for row in part])
            for first, last, column in part.merges():
                table.set_span((column, first, column, last))
            document.body.append(table)
        else:
            document.body.append(odfdo.List(part) if isinstance(part, list) else odfdo.Paragraph(part))
    return _saved(document)


def _saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()
