"""Stored files: the released ones still replay, and damaged ones are refused."""

import struct

from tool import FAMILIES, HERE, MESA, OURS, ToolTest, counts

FIRST_LINE = b"glu-compare recording, format 1\n"
FIXTURES = HERE / "fixtures"


def integer(number):
    bits, encoded = 2 * number, b""
    while bits >= 0x80:
        bits, encoded = bits >> 7, encoded + bytes([bits & 0x7F | 0x80])
    return encoded + bytes([bits])


def text(letters):
    return integer(len(letters)) + letters


def record(content, zeros=0):
    return struct.pack("<Q", len(content) + zeros) + content


def file_of(records, zeros=0):
    """A Zstandard frame (RFC 8878) of one raw block, then runs of zeros."""
    def block(kind, size, last=False):
        return (size << 3 | kind << 1 | last).to_bytes(3, "little")

    content = record(text(b"a GLU") + text(b"a test") + text(b"a GL") + text(b"a CPU")) + records
    return (FIRST_LINE + b"\x28\xb5\x2f\xfd\x00\x38" + block(0, len(content)) + content +
            (block(1, 1 << 17) + b"\0") * (zeros >> 17) + block(0, 0, last=True))


# gluGetString(GLU_VERSION), written from docs/compare.md alone.
JOB = integer(0) + integer(1) + integer(100800) + text(b"") + text(b"")
TRACE = integer(1) + text(b"gluGetString") + integer(1) + integer(3) + text(b"1.3")
CASE = JOB + TRACE + integer(20) + integer(1)


class Format(ToolTest):
    def written(self, content):
        (self.folder / "file").write_bytes(content)
        return "file"

    def refused(self, cause, content, *options):
        self.refuses(cause, "replay", self.written(content), MESA, *options)

    def test_files_of_format_1_replay(self):
        for name, cases in ("format-1-baseline", 7 * 12), ("format-1-program", 29):
            with self.subTest(name):
                file = FIXTURES / f"{name}.glurec"
                same = counts(self.report(0, "replay", file, MESA), "same")
                self.assertEqual((list(same), sum(same.values())), (FAMILIES, cases))
                self.tool(0, "replay", file, OURS)
                self.tool(1, "replay", file, self.faulty("nurbs"))

    def test_a_file_made_as_documented_replays(self):
        report = self.report(0, "replay", self.written(file_of(record(CASE))), MESA, "--time")
        self.assertEqual(counts(report, "same"), {"strings": 1})
        self.assertRegex(" ".join(report["notes"]), "a GL.*a CPU")

    def test_damaged_files(self):
        whole = (FIXTURES / "format-1-program.glurec").read_bytes()
        for size in 5, len(FIRST_LINE), len(whole) // 2, len(whole) - 1:
            self.refused("is truncated", whole[:size])
        for at in len(FIRST_LINE), len(whole) // 2, len(whole) - 1:
            self.refused("is corrupt", whole[:at] + bytes([whole[at] ^ 0x10]) + whole[at + 1:])
        self.refused("follows its end", whole + whole)
        self.refused("line ends", whole.replace(b"\n", b"\r\n"))
        self.refused("upgrade", whole.replace(b"format 1", b"format 2"))
        self.refused("is empty", b"")
        self.refused("git lfs pull", b"version https://git-lfs.github.com/spec/v1\n")
        self.refused("not a recording", b"version 1\n")
        self.refuses("No such file", "replay", "nothing", MESA)

    def test_records_that_make_no_sense(self):
        self.refused("left over", file_of(record(CASE + b"\0")))
        self.refused("past the end", file_of(record(CASE[:-1])))
        self.refused("out of range", file_of(record(integer(99) + CASE[1:])))
        self.refused("out of range", file_of(record(JOB + integer(1 << 60))))
        self.refused("no such cases", file_of(b""))

        store = integer(4) + integer(0) * 7
        numbers = [4, 2, 0x0DE1, 4, 0x1908, 0x1401, 64, 64, 1, 1, 1, 0x1401, 0, 0, 0, 0]
        mipmaps = b"".join(map(integer, numbers)) + store + store + text(b"too few pixels")
        self.refused("do not fit", file_of(record(mipmaps + integer(0) * 3)))

    def test_oversized_records(self):
        self.refused("--memory", file_of(record(b"", zeros=1 << 40)))
        # Two bytes in the file, and many more in memory, for each of these empty events.
        zeros = 1 << 23
        bomb = file_of(record(JOB + integer(zeros // 2 - 1), zeros), zeros)
        self.assertLess(len(bomb), 500)
        self.refused("more than 64 MiB", bomb, "--memory", 256)
