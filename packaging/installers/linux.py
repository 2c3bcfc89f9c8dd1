"""The .deb and the .run."""

import io
import os
import shutil
import tarfile
from pathlib import Path

from installers import glibc
from installers.environment import Environment
from installers.product import CHECKOUT, CONTENTS, DEB, GLIBC, NAME, RUN, filled
from installers.shell import emptied, run, say

TOOLS = ("ar", "dpkg-deb", "objdump", "strip")


def finish(bundle: Path) -> Path:
    # Python comes with its debugging symbols. The wheels are left alone: stripping breaks some.
    contents = bundle / CONTENTS
    run("strip", "--strip-debug", *contents.glob("libpython*"), *contents.glob("python3*/lib-dynload/*.so"))
    glibc.check(binaries := glibc.binaries_in(bundle))
    say(f"All {len(binaries)} binaries run on glibc 2.{GLIBC}")
    return bundle / NAME


def pack(bundle: Path, environment: Environment) -> list[Path]:
    root = emptied(environment.work / "deb")
    _lay_out(bundle, root)
    run("dpkg-deb", "--build", "--root-owner-group", "-Zxz", root, DEB)
    # The .run carries the same archive, so that it is compressed only once.
    run("ar", "x", DEB, "data.tar.xz", cwd=environment.work)
    RUN.write_bytes(self_extracting(_unpacker(environment.prefix), (environment.work / "data.tar.xz").read_bytes()))
    RUN.chmod(0o755)
    return [DEB, RUN]


def self_extracting(unpacker: bytes, archive: bytes) -> bytes:
    script = filled("install.sh").replace("@UNPACKER_BYTES@", str(len(unpacker)))
    return script.replace("@SCRIPT_LINES@", str(script.count("\n"))).encode() + unpacker + archive


def _lay_out(bundle: Path, root: Path) -> None:
    shutil.copytree(bundle, root / "opt" / NAME, symlinks=True, copy_function=os.link)
    kibibytes = sum(path.lstat().st_size for path in bundle.rglob("*")) // 1024
    icon = (CHECKOUT / "resources/icons/app.svg").read_text("utf-8")
    for place, text in {
        "DEBIAN/control": filled("control").replace("@KIBIBYTES@", str(kibibytes)).replace("@GLIBC@", f"2.{GLIBC}"),
        f"usr/share/applications/{NAME}.desktop": filled("entry.desktop"),
        f"usr/share/mime/packages/{NAME}.xml": filled("file-type.xml"),
        f"usr/share/icons/hicolor/scalable/apps/{NAME}.svg": icon,
    }.items():
        (root / place).parent.mkdir(parents=True)
        (root / place).write_text(text, "utf-8")
    (root / "usr/bin").mkdir()
    (root / "usr/bin" / NAME).symlink_to(f"/opt/{NAME}/{NAME}")
    run("chmod", "-R", "u=rwX,go=rX", root)  # whatever the builder's umask


def _unpacker(prefix: Path) -> bytes:
    """A minimal system has tar but no xz, and gzip would make the installer half as large again."""
    places = ("bin/xzdec", "lib/liblzma.so.5")
    glibc.check([prefix / place for place in places])
    with tarfile.open(fileobj=(archive := io.BytesIO()), mode="w", dereference=True) as tar:
        for place in places:
            tar.add(prefix / place, place)
    return archive.getvalue()
