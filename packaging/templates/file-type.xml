<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-@NAME@">
    <comment>@TITLE@ project</comment>
    <icon name="@NAME@"/>
    <glob pattern="*.nnwb"/>
  </mime-type>
</mime-info>
