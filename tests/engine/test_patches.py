import subprocess
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st

from codemods.engine.patch import FileChange, unified
from tests.support.cli import read_tree, write_tree

LINES = [
    b"a\n",
    b"b\r\n",
    b"}\n",
    b"\n",
    b"-- c\n",
    b"\xe9\x0c\n",
    *(b"%d\n" % n for n in range(20)),
]
contents = st.tuples(
    st.lists(st.sampled_from(LINES), max_size=40), st.sampled_from([b"", b"end"])
).map(lambda parts: b"".join(parts[0]) + parts[1])


@given(st.none() | contents, contents.filter(bool))
def test_git_applies_any_patch(before, after):
    after += b"!" * (before == after)
    with TemporaryDirectory() as folder:
        write_tree(folder, {} if before is None else {"a b.tf": before})
        patch = unified([FileChange("a b.tf", before, after)])
        subprocess.run(["git", "apply"], input=patch, cwd=folder, check=True, capture_output=True)
        assert read_tree(folder) == {"a b.tf": after}
