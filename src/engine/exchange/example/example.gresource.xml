<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/example">
    <file>example.json</file>
    <file>samples/addresses-closed.csv</file>
    <file>samples/affiliation-rooms.csv</file>
    <file>samples/affiliations-new.csv</file>
    <file>samples/affiliations.csv</file>
    <file>samples/directory-units.csv</file>
    <file>samples/directory.csv</file>
    <file>samples/duplicates.csv</file>
    <file>samples/newcomers.csv</file>
    <file>samples/organisation-keys.csv</file>
    <file>samples/organisation-moves.csv</file>
    <file>samples/partner-departments.csv</file>
    <file>samples/partners.csv</file>
    <file>samples/roles.csv</file>
    <file>samples/survey.csv</file>
    <file>samples/takeovers.csv</file>
    <file>samples/tax-ids.csv</file>
    <file>samples/unsubscribe.csv</file>
  </gresource>
</gresources>
