; The Windows setup program. The build defines STUB, BUNDLE, ICON and SETUP.
Target ${STUB}
ManifestDPIAware true
SetCompressor /SOLID lzma
SetCompressorDictSize 32
Name "@TITLE@"
OutFile "${SETUP}"
BrandingText "@TITLE@ @VERSION@"
; Never asks for rights by itself: for all users, it is started as an administrator.
RequestExecutionLevel user

VIProductVersion "@VERSION@.0"
VIAddVersionKey ProductName "@TITLE@"
VIAddVersionKey FileDescription "@TITLE@ setup"
VIAddVersionKey FileVersion "@VERSION@"
VIAddVersionKey LegalCopyright ""

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include nsDialogs.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\@NAME@"
!define CLASSES "Software\Classes"
!define TYPE "NeuralWorkbench"
!define WINDOWED "$INSTDIR\@TITLE@.exe"
!define CONSOLE "$INSTDIR\@NAME@.exe"
!define UNINSTALLER "$INSTDIR\Uninstall @TITLE@.exe"
!define CONTENTS "$INSTDIR\@CONTENTS@"
!define SHORTCUT "$SMPROGRAMS\@TITLE@.lnk"

Var Scope ; AllUsers or CurrentUser
Var IsAdministrator
Var GivenFolder
Var AllUsersButton

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
Page custom ShowScope ChooseScope
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_UNCONFIRMPAGE_TEXT_TOP "@TITLE@ will be removed from this folder. Your projects and data files will stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Fail status message
  MessageBox MB_OK|MB_ICONSTOP "${message}" /SD IDOK
  SetErrorLevel ${status}
  Abort
!macroend

!macro FindRights
  UserInfo::GetAccountType
  Pop $0
  StrCpy $IsAdministrator 0
  ${If} $0 == Admin
    StrCpy $IsAdministrator 1
  ${EndIf}
!macroend

!macro RefuseIfRunning program
  ${If} ${FileExists} "${program}"
    ClearErrors
    FileOpen $0 "${program}" a
    ${If} ${Errors}
      !insertmacro Fail 4 "@TITLE@ is running, or its folder cannot be changed. Close it, and try again."
    ${EndIf}
    FileClose $0
  ${EndIf}
!macroend

; Only what was installed: the folder may hold someone's work too.
!macro RemoveProgram
  !insertmacro RefuseIfRunning "${WINDOWED}"
  !insertmacro RefuseIfRunning "${CONSOLE}"
  Delete "${WINDOWED}"
  Delete "${CONSOLE}"
  RMDir /r "${CONTENTS}"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

; The folder is the one given with /D=, or an earlier version's, or the usual one.
Function UseScope
  ${If} $Scope == AllUsers
    SetShellVarContext all
    StrCpy $INSTDIR "$PROGRAMFILES64\@TITLE@"
  ${Else}
    SetShellVarContext current
    StrCpy $INSTDIR "$LOCALAPPDATA\Programs\@TITLE@"
  ${EndIf}
  ReadRegStr $0 SHCTX "${ENTRY}" InstallLocation
  ${If} $GivenFolder != ""
    StrCpy $INSTDIR $GivenFolder
  ${ElseIf} $0 != ""
    StrCpy $INSTDIR $0
  ${EndIf}
FunctionEnd

Function .onInit
  SetRegView 64
  StrCpy $GivenFolder $INSTDIR
  !insertmacro FindRights

  ; For one user, unless the only earlier version is for all.
  StrCpy $Scope CurrentUser
  ReadRegStr $0 HKCU "${ENTRY}" InstallLocation
  ReadRegStr $1 HKLM "${ENTRY}" InstallLocation
  ${If} $0 == ""
  ${AndIf} $1 != ""
  ${AndIf} $IsAdministrator = 1
    StrCpy $Scope AllUsers
  ${EndIf}
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 /CurrentUser $1
  ${IfNot} ${Errors}
    StrCpy $Scope CurrentUser
  ${EndIf}
  ClearErrors
  ${GetOptions} $0 /AllUsers $1
  ${IfNot} ${Errors}
    StrCpy $Scope AllUsers
  ${EndIf}

  ${If} $Scope == AllUsers
  ${AndIf} $IsAdministrator = 0
    !insertmacro Fail 3 "To install for all users, run this as an administrator."
  ${EndIf}
  Call UseScope
FunctionEnd

Function ShowScope
  !insertmacro MUI_HEADER_TEXT "Install @TITLE@ @VERSION@" "Who will use it on this computer?"
  nsDialogs::Create 1018
  Pop $0
  ${NSD_CreateRadioButton} 0 10u 100% 12u "Only &me"
  Pop $1
  ${NSD_CreateRadioButton} 0 30u 100% 12u "&All users"
  Pop $AllUsersButton
  ${If} $Scope == AllUsers
    ${NSD_Check} $AllUsersButton
  ${Else}
    ${NSD_Check} $1
  ${EndIf}
  ${If} $IsAdministrator = 0
    EnableWindow $AllUsersButton 0
    ${NSD_CreateLabel} 12u 44u -12u 24u "For this, right-click the setup program and choose Run as administrator."
    Pop $0
  ${EndIf}
  nsDialogs::Show
FunctionEnd

Function ChooseScope
  ${NSD_GetState} $AllUsersButton $0
  StrCpy $Scope CurrentUser
  ${If} $0 = ${BST_CHECKED}
    StrCpy $Scope AllUsers
  ${EndIf}
  Call UseScope
FunctionEnd

Section
  !insertmacro RemoveProgram
  ClearErrors
  SetOutPath $INSTDIR
  WriteUninstaller "${UNINSTALLER}"
  ${If} ${Errors}
    !insertmacro Fail 2 "Cannot write to $INSTDIR. Choose another folder."
  ${EndIf}
  AllowSkipFiles off
  File /r "${BUNDLE}\*"

  CreateShortcut /NoWorkingDir "${SHORTCUT}" "${WINDOWED}"
  @EACH_TYPE@
  WriteRegStr SHCTX "${CLASSES}\.@ENDING@" "" "${TYPE}.@ENDING@"
  WriteRegStr SHCTX "${CLASSES}\${TYPE}.@ENDING@" "" "@TITLE@ @KIND@"
  WriteRegStr SHCTX "${CLASSES}\${TYPE}.@ENDING@\DefaultIcon" "" "${WINDOWED},0"
  WriteRegStr SHCTX "${CLASSES}\${TYPE}.@ENDING@\shell\open\command" "" '"${WINDOWED}" "%1"'
  @END@
  !insertmacro TellExplorer

  WriteRegStr SHCTX "${ENTRY}" DisplayName "@TITLE@"
  WriteRegStr SHCTX "${ENTRY}" DisplayVersion "@VERSION@"
  WriteRegStr SHCTX "${ENTRY}" DisplayIcon "${WINDOWED},0"
  WriteRegStr SHCTX "${ENTRY}" InstallLocation $INSTDIR
  WriteRegStr SHCTX "${ENTRY}" UninstallString '"${UNINSTALLER}"'
  WriteRegStr SHCTX "${ENTRY}" QuietUninstallString '"${UNINSTALLER}" /S'
  SectionGetSize 0 $0
  WriteRegDWORD SHCTX "${ENTRY}" EstimatedSize $0
  WriteRegDWORD SHCTX "${ENTRY}" NoModify 1
  WriteRegDWORD SHCTX "${ENTRY}" NoRepair 1
SectionEnd

Function un.onInit
  SetRegView 64
  !insertmacro FindRights
  ReadRegStr $0 HKLM "${ENTRY}" InstallLocation
  ${If} $0 == $INSTDIR
  ${AndIf} $IsAdministrator = 0
    ${IfNot} ${Silent}
      ClearErrors
      ExecShell runas "${UNINSTALLER}"
      ${IfNot} ${Errors}
        Quit
      ${EndIf}
    ${EndIf}
    !insertmacro Fail 3 "It is installed for all users, so only an administrator can remove it."
  ${EndIf}
FunctionEnd

; A copy that has since been installed in another folder keeps its entries.
Function un.Forget
  ReadRegStr $0 SHCTX "${ENTRY}" InstallLocation
  ${If} $0 == $INSTDIR
    Delete "${SHORTCUT}"
    DeleteRegKey SHCTX "${ENTRY}"
    @EACH_TYPE@
    DeleteRegKey SHCTX "${CLASSES}\${TYPE}.@ENDING@"
    ReadRegStr $0 SHCTX "${CLASSES}\.@ENDING@" ""
    ${If} $0 == "${TYPE}.@ENDING@"
      DeleteRegKey SHCTX "${CLASSES}\.@ENDING@"
    ${EndIf}
    @END@
  ${EndIf}
FunctionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "${UNINSTALLER}"
  SetOutPath $TEMP
  RMDir $INSTDIR
  SetShellVarContext all
  Call un.Forget
  SetShellVarContext current
  Call un.Forget
  !insertmacro TellExplorer
SectionEnd
