# PyInstaller's recipe. The build runs it in its work folder, which has the kernels and the icons.
import sys
from pathlib import Path

sys.path.append(str(Path(SPECPATH).parent))

import contents
from installers.product import CONTENTS, FILE_TYPES, NAME, PACKAGING, TITLE, VERSION
from notices import write_notices
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

work, levels = Path.cwd(), sys.argv[1:]
found = Analysis(
    [str(PACKAGING / "frozen/start.py")],
    hiddenimports=[*contents.own_modules(), *collect_submodules("chardet"), *contents.HIDDEN_MODULES],
    excludes=contents.EXCLUDED_MODULES,
    module_collection_mode=dict.fromkeys(contents.LOOSE_MODULES, "pyc"),
    datas=[
        (str(contents.PACKAGE / "_resources"), "workbench/_resources"),
        *((str(work / "kernels" / level), f"workbench/_kernels/{level}") for level in levels),
        *(file for name in ("latex2mathml", "ziafont", "ziamath") for file in collect_data_files(name)),
        *(folder for name in (NAME, "latex2mathml") for folder in copy_metadata(name)),  # they look up their versions
    ],
)
binaries, datas = ([entry for entry in files if contents.is_wanted(entry)] for files in (found.binaries, found.datas))
if sys.platform == "linux":
    binaries = contents.with_spares_set_aside(binaries)
    datas.append(("workbench/_spare_libraries/fonts.conf", str(PACKAGING / "templates/fonts.conf"), "DATA"))

notices = Path(workpath, "notices")
write_notices([source for _, source, _ in [*binaries, *datas, *found.pure, *found.scripts]], notices)
datas += [(f"workbench/_resources/notices/{path.name}", str(path), "DATA") for path in notices.iterdir()]

modules = PYZ(found.pure)


def executable(name, *, console):
    icon = str(work / "app.ico") if sys.platform == "win32" else None
    shared = {"exclude_binaries": True, "contents_directory": CONTENTS, "upx": False}
    return EXE(modules, found.scripts, name=name, console=console, icon=icon, **shared)


executables = [executable(NAME, console=sys.platform != "darwin")]
if sys.platform == "win32":
    executables.append(executable(TITLE, console=False))
folder = COLLECT(*executables, binaries, datas, name=NAME, upx=False)

if sys.platform == "darwin":
    documents = [
        {"CFBundleTypeName": f"{TITLE} {kind}", "CFBundleTypeExtensions": [ending], "CFBundleTypeRole": "Editor"}
        for ending, kind in FILE_TYPES.items()
    ]
    BUNDLE(
        folder,
        name=f"{TITLE}.app",
        icon=str(work / "app.icns"),
        bundle_identifier=f"org.{NAME}.app",
        version=VERSION,
        info_plist={"NSHighResolutionCapable": True, "LSMinimumSystemVersion": "14.0", "CFBundleDocumentTypes": documents},
    )
