<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <!-- The id must look like a domain. The project has none, and "local" is reserved for nobody's. -->
  <id>local.timekeeper.timekeeper</id>
  <name>Timekeeper</name>
  <summary>Track time for tabletop role-playing games</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Timekeeper keeps game time for a game master, at the table and offline. It runs the Time Pool
      and Taking Your Time, counts down torches and spells, and follows any world's calendar.
    </p>
    <p>Everything goes into a journal, which exports as PDF, HTML, Markdown, iCalendar or CSV.</p>
  </description>
  <launchable type="desktop-id">timekeeper.desktop</launchable>
  <provides>
    <binary>timekeeper</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
