<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-armybuilder-list">
    <comment>Army list</comment>
    <sub-class-of type="application/json"/>
    <icon name="armybuilder"/>
    <glob pattern="*.army"/>
  </mime-type>
</mime-info>
