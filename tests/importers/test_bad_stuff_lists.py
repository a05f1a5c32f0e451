import pytest

from timekeeper.errors import RefusedError
from timekeeper.importers.bad_stuff_lists import parse_list, read_list

RATS, DOOR, OGRE = "Rats, hungry ones; a dozen", "The café’s door sticks", "2 ogres arrive"
SORTED = {0: [RATS], 1: [DOOR], 2: [OGRE]}
PLAIN = {None: [RATS, DOOR, OGRE]}


def read(tmp_path, name, text, encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return read_list(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{RATS}\n\n  {DOOR}  \r\n{OGRE}", PLAIN),
        (f"1. {RATS}\n2) {DOOR}\n3-4: {OGRE}", PLAIN),
        (f"# Cellar\n- {RATS}\n* {DOOR}\n• {OGRE}", PLAIN),
        (f"d6\tResult\n1-2\t{RATS}\n3-5\t{DOOR}\n6\t{OGRE}", PLAIN),
        (f"| d6 | Result |\n|---|---|\n| 1 | {RATS} |\n| 2 | {DOOR} |\n| 3 | {OGRE} |", PLAIN),
        (f"One 1:\n{RATS}\n## Two 1s\n{DOOR}\n**Three or more**\n{OGRE}", SORTED),
    ],
)
def test_pasted_lists(text, expected):
    assert parse_list(text) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f'severity,text\r\n1,"{RATS}"\r\n2,{DOOR}\r\n3+,{OGRE}\r\n', SORTED),
        (f'Cellar;;\n;;\nText;Ones;Notes\n"{RATS}";one;loud\n{DOOR};two;\n{OGRE};3;\n', SORTED),
        (f"ones,text\n1,{RATS}\n2,{DOOR}\n3,{OGRE}", SORTED),
        (f'1,"{RATS}"\n2,{DOOR}\n3,{OGRE}', SORTED),
        (f'One 1,Two 1s,Three or more\n"{RATS}",{DOOR},{OGRE}', SORTED),
        (f'"{RATS}"\n{DOOR}\n{OGRE}\n', PLAIN),
        (f"Result\n{RATS}\n{DOOR}\n{OGRE}\n", PLAIN),
    ],
)
def test_csv_files_as_people_save_them(tmp_path, text, expected, encoding):
    assert read(tmp_path, "list.csv", text, encoding) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n\n", "has no lines"),
        ("severity,text\nawful,Rats", "“awful” is not a severity"),
        ("PK\x03\x04\0\0\0", "not plain text"),
        ("Rats\n" * 1001, "the limit is 1,000"),
        ("x" * 1_000_001, "over 1 MB"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(RefusedError, match=cause):
        read(tmp_path, "list.csv", text)
