import pytest

from workbench.formats.reading import ReadOptions, read_dataset


@pytest.fixture
def read(tmp_path):
    """Reads text or bytes as a data file."""

    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(content, test=None, **options):
        test_file = None if test is None else write("test.txt", test)
        return read_dataset(write("data.txt", content), ReadOptions(**options), test_file)

    return read


@pytest.fixture(scope="session")
def contents():
    """A data set as lists by column name, with None where a value is missing."""

    def cells(column):
        return [
            None if missing else value if column.kind == "number" else column.categories[value]
            for value, missing in zip(column.values.tolist(), column.missing, strict=True)
        ]

    return lambda dataset: {column.name: cells(column) for column in dataset.columns}
