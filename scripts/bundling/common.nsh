!if /FileExists "${NSISDIR}/Stubs/lzma-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode
!endif
RequestExecutionLevel user
ManifestDPIAware true
ManifestSupportedOS all
OutFile "${OUT}"
Name "${TEXT_NAME}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=1032 ProductName "${TEXT_NAME}"
VIAddVersionKey /LANG=1032 FileDescription "${TEXT_TITLE}"
VIAddVersionKey /LANG=1032 FileVersion "${VERSION}"
VIAddVersionKey /LANG=1032 LegalCopyright "GPL-3.0-or-later"

!include LogicLib.nsh
!include FileFunc.nsh
