"""Finds the libraries that a package's programs import and that a fresh system would lack."""

from pathlib import Path

# Every edition of Windows 10 has these. Wine has more, the C++ runtime among them, so it proves nothing.
_WINDOWS = frozenset(
    """advapi32 avicap32 bcrypt bcryptprimitives cfgmgr32 combase comctl32 comdlg32 credui crypt32
    dbghelp dxgi gdi32 imagehlp iphlpapi kernel32 ktmw32 loadperf lz32 mpr msimg32 msvcrt mswsock
    ncrypt netapi32 ntdll ntdsapi odbc32 ole32 oleacc oleaut32 pdh powrprof propsys psapi rasapi32
    rpcrt4 secur32 setupapi sfc shell32 shlwapi urlmon user32 userenv uxtheme version winhttp
    wininet winmm winspool.drv wintrust ws2_32 wsock32 wtsapi32
    """.split()  # noqa: SIM905
)
_MAC_SYSTEM = ("/usr/lib/", "/System/Library/")
_MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


def missing_dlls(folder: Path) -> dict[str, list[str]]:
    """By the importing file. A wheel's own libraries count only for that wheel."""
    import pefile

    files = [file for file in folder.rglob("*") if file.suffix.lower() in (".exe", ".dll", ".pyd")]
    missing = {}
    for file in files:
        in_reach = {other.name.lower() for other in files if _wheel(other) in ("", _wheel(file))}
        with pefile.PE(file, fast_load=True) as program:
            imports = [pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]]
            program.parse_data_directories(imports, import_dllnames_only=True)
            names = [entry.dll.decode().lower() for entry in getattr(program, "DIRECTORY_ENTRY_IMPORT", ())]
        if lacking := [name for name in names if name not in in_reach and not _is_windows_own(name)]:
            missing[file.relative_to(folder).as_posix()] = lacking
    return missing


def _is_windows_own(name: str) -> bool:
    return name.startswith("api-ms-win-") or name.removesuffix(".dll") in _WINDOWS


def _wheel(file: Path) -> str:
    """Empty for Python's own files."""
    if "site-packages" not in file.parts:
        return ""
    top = file.parts[file.parts.index("site-packages") + 1].lstrip("_").lower()
    if "win32" in top:
        return "pywin32"
    # A wheel that is one extension has its libraries beside it, under any name.
    return top.partition(".")[0] if file.parent.name != "site-packages" else "loose"


def missing_dylibs(folder: Path) -> dict[str, list[str]]:
    from macholib.MachO import MachO

    files = [file for file in folder.rglob("*") if file.is_file()]
    present = {file.name for file in files}
    missing = {}
    for file in filter(_is_mach_o, files):
        names = {name for header in MachO(str(file)).headers for _, _, name in header.walkRelocatables()}
        lacking = [
            name
            for name in sorted(names)
            if not name.startswith(_MAC_SYSTEM) and (name.startswith("/") or Path(name).name not in present)
        ]
        if lacking:
            missing[file.relative_to(folder).as_posix()] = lacking
    return missing


def _is_mach_o(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(4) in _MACH_O
