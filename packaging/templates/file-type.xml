<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">@EACH_TYPE@
  <mime-type type="application/x-@NAME@-@KIND@">
    <comment>@TITLE@ @KIND@</comment>
    <icon name="@NAME@"/>
    <glob pattern="*.@ENDING@"/>
  </mime-type>@END@
</mime-info>
