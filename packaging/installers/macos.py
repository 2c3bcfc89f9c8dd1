"""The .app in a .dmg."""

from pathlib import Path

from installers.environment import Environment
from installers.product import DMG, NAME, TITLE
from installers.shell import emptied, run

TOOLS = ("codesign", "ditto", "hdiutil", "install_name_tool")
_APP = f"{TITLE}.app"


def finish(bundle: Path) -> Path:
    return bundle.with_name(_APP) / "Contents/MacOS" / NAME


def pack(bundle: Path, environment: Environment) -> list[Path]:
    disk = emptied(environment.work / "disk")
    run("ditto", bundle.with_name(_APP), disk / _APP)  # which keeps links and signatures
    (disk / "Applications").symlink_to("/Applications")
    run("hdiutil", "create", "-ov", "-format", "ULMO", "-volname", TITLE, "-srcfolder", disk, DMG)
    return [DMG]
