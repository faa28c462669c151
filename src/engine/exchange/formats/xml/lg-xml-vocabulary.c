#include "exchange/formats/xml/lg-xml-vocabulary-private.h"

const char *const lg_xml_impacts[] = {
  "Warning",           "Error_RemoveValue", "Error_RemoveRow", "Error_RemoveColumn",
  "Error_RemoveTable", "Error_FailJob",
};

const char *const lg_xml_conditions[] = {
  [LG_CONDITION_ALL] = "AllOf",         [LG_CONDITION_ANY] = "AnyOf",
  [LG_CONDITION_NONE] = "NoneOf",       [LG_CONDITION_CHANGE] = "Change",
  [LG_CONDITION_CHANGED] = "IsChanged", [LG_CONDITION_DELETED] = "IsDeleted",
};

#define IDENTITY                                                                                   \
  { "code", "Code", LG_XML_ATTRIBUTE }, { "name", "Name", LG_XML_ATTRIBUTE },                      \
      { "description", "Description" },                                                            \
  {                                                                                                \
    "enabled", "Enabled", LG_XML_FLAG                                                              \
  }

#define OF_EVERY_RULE                                                                              \
  IDENTITY, { "column", "Column" }, { "impact", "Impact", LG_XML_IMPACT },                         \
      { "fail_at", "FailAt", LG_XML_WORD }, { "tag", "Tag" }, { "message", "Message" },            \
  {                                                                                                \
    "context", "ContextColumns", LG_XML_TEXTS, "Column"                                            \
  }

#define OF_EVERY_CHECK                                                                             \
  IDENTITY, { "impact", "Impact", LG_XML_IMPACT }

#define MEMBERS(...) ((const LgXmlMember[]){ __VA_ARGS__, { NULL } })
#define RECORD(name, members) ((const LgXmlRecord[]){ { name, members }, { NULL } })

const LgXmlRecord lg_xml_rules[] = {
  { "TestNotEmpty", MEMBERS (OF_EVERY_RULE, { "mode", "Mode", LG_XML_WORD }), "not_empty",
    &lg_rule_record },
  { "TestValueInRange",
    MEMBERS (OF_EVERY_RULE, { "min", "Min", LG_XML_LIMIT }, { "max", "Max", LG_XML_LIMIT },
             { "min_inclusive", "MinInclusive", LG_XML_FLAG },
             { "max_inclusive", "MaxInclusive", LG_XML_FLAG }),
    "range", &lg_rule_record },
  { "TestPattern", MEMBERS (OF_EVERY_RULE, { "pattern", "Pattern" }), "pattern", &lg_rule_record },
  { "TestColumnsExist", MEMBERS (OF_EVERY_RULE, { "columns", "Columns", LG_XML_TEXTS, "Column" }),
    "columns_exist", &lg_rule_record },
  { "TestRow",
    MEMBERS (OF_EVERY_RULE, { "valid_when", "ValidWhen", LG_XML_CONDITION },
             { "invalid_when", "InvalidWhen", LG_XML_CONDITION },
             { "nulls", "Nulls", LG_XML_WORD }),
    "row", &lg_rule_record },
  { "TestSql",
    MEMBERS (OF_EVERY_RULE, { "invalid_when", "InvalidWhen" },
             { "group_by", "GroupBy", LG_XML_TEXTS, "Column" }, { "stop", "Stop", LG_XML_FLAG }),
    "sql", &lg_rule_record },
  { NULL },
};

const LgXmlRecord lg_xml_guards[] = {
  { "Guard",
    MEMBERS (IDENTITY, { "message", "Message" }, { "threshold", "Threshold", LG_XML_WORD },
             { "reject_below_threshold", "RejectBelowThreshold", LG_XML_FLAG },
             { "when", "When", LG_XML_CONDITION }),
    NULL, &lg_guard_record },
  { NULL },
};

const LgXmlRecord lg_xml_checks[] = {
  { "CheckNotEmpty", MEMBERS (OF_EVERY_CHECK), "not_empty", &lg_check_record },
  { "CheckRowCount", MEMBERS (OF_EVERY_CHECK, { "min_percent", "MinPercent", LG_XML_WORD }),
    "row_count", &lg_check_record },
  { "CheckColumnsKept", MEMBERS (OF_EVERY_CHECK), "columns_kept", &lg_check_record },
  { "CheckNullIncrease",
    MEMBERS (OF_EVERY_CHECK, { "column", "Column" }, { "tolerance", "Tolerance", LG_XML_WORD }),
    "null_increase", &lg_check_record },
  { "CheckFresh",
    MEMBERS (OF_EVERY_CHECK, { "column", "Column" }, { "time_zone", "TimeZone", LG_XML_WORD }),
    "fresh", &lg_check_record },
  { "CheckNoDuplicates", MEMBERS (OF_EVERY_CHECK, { "columns", "Columns", LG_XML_TEXTS, "Column" }),
    "no_duplicates", &lg_check_record },
  { "CheckTimestamps", MEMBERS (OF_EVERY_CHECK, { "created", "Created" }, { "updated", "Updated" }),
    "timestamps", &lg_check_record },
  { NULL },
};

static const LgXmlMember target_members[] = {
  { "table", "Table", LG_XML_ATTRIBUTE },
  { "column", "Column", LG_XML_ATTRIBUTE },
  { NULL },
};

static const LgXmlMember ordinal_members[] = {
  { "active_when", "ActiveWhen", LG_XML_CONDITION },
  { NULL },
};

static const LgXmlMember column_members[] = {
  { "name", "Name", LG_XML_ATTRIBUTE },
  { "type", "Type", LG_XML_ATTRIBUTE },
  { "description", "Description" },
  { "required", "Required", LG_XML_FLAG },
  { "zero_is_empty", "ZeroIsEmpty", LG_XML_FLAG },
  { "unique", "Unique", LG_XML_FLAG },
  { "lookup", "Lookup" },
  { "references", "References", LG_XML_RECORD, .records = RECORD ("References", target_members) },
  { "format", "Format" },
  { "decimal_mark", "DecimalMark", LG_XML_WORD },
  { "nulls", "Nulls", LG_XML_TEXTS, "Value" },
  { "impact", "Impact", LG_XML_IMPACT },
  { "generate", "Generate" },
  { "ordinal", "Ordinal", LG_XML_RECORD, .records = RECORD ("Ordinal", ordinal_members) },
  { "countries", "Countries", LG_XML_TEXTS, "Value" },
  { NULL },
};

static const LgXmlMember reference_members[] = {
  { "table", "Table", LG_XML_ATTRIBUTE },
  { "columns", "Columns", LG_XML_TEXTS, "Column" },
  { NULL },
};

static const LgXmlMember read_members[] = {
  { "encoding", "Encoding", LG_XML_WORD },
  { "separator", "Separator" },
  { "quote", "Quote" },
  { "header_row", "HeaderRow", LG_XML_WORD },
  { "footer_rows", "FooterRows", LG_XML_WORD },
  { "sheet", "Sheet" },
  { "time_zone", "TimeZone", LG_XML_WORD },
  { "verbatim", "Verbatim", LG_XML_FLAG },
  { "nulls", "Nulls", LG_XML_TEXTS, "Value" },
  { NULL },
};

static const LgXmlMember inherit_members[] = {
  { "from", "From" },
  { "columns", "Map", LG_XML_MAP },
  { "status", "Status" },
  { "when", "When", LG_XML_CONDITION },
  { NULL },
};

static const LgXmlMember pairing_members[] = {
  { "table", "Table", LG_XML_ATTRIBUTE },
  { "match", "Map", LG_XML_MAP },
  { "link", "Link" },
  { NULL },
};

static const LgXmlMember table_members[] = {
  { "name", "Name", LG_XML_ATTRIBUTE },
  { "description", "Description" },
  { "key", "Key", LG_XML_TEXTS, "Column" },
  { "duplicates", "Duplicates", LG_XML_WORD },
  { "unused", "Unused", LG_XML_FLAG },
  { "parent", "Parent" },
  { "distinct_by", "DistinctBy", LG_XML_TEXTS, "Column" },
  { "custom_keys", "CustomKeys" },
  { "country", "Country" },
  { "inherit", "Inherit", LG_XML_RECORD, .records = RECORD ("Inherit", inherit_members) },
  { "reference_data", "ReferenceData", LG_XML_RECORD,
    .records = RECORD ("ReferenceData", pairing_members) },
  { "references", "References", LG_XML_RECORDS,
    .records = RECORD ("Reference", reference_members) },
  { "read", "Read", LG_XML_RECORD, .records = RECORD ("Read", read_members) },
  { "map", "Map", LG_XML_MAP },
  { "columns", "Columns", LG_XML_RECORDS, .records = RECORD ("Column", column_members) },
  { "rules", "Rules", LG_XML_RECORDS, .records = lg_xml_rules },
  { "guards", "Guards", LG_XML_RECORDS, .records = lg_xml_guards },
  { "checks", "Checks", LG_XML_RECORDS, .records = lg_xml_checks },
  { NULL },
};

const LgXmlRecord lg_xml_tables[] = {
  { "Table", table_members, NULL, &lg_table_record },
  { NULL },
};

gunichar
lg_xml_read_escape (const char *text)
{
  gunichar character = 0;
  if (text[0] != '_' || text[1] != 'x')
    return 0;
  for (int i = 2; i < LG_XML_ESCAPE_LENGTH - 1; i++)
    {
      if (!g_ascii_isxdigit (text[i]))
        return 0;
      character = character * 16 + (gunichar) g_ascii_xdigit_value (text[i]);
    }
  return text[LG_XML_ESCAPE_LENGTH - 1] == '_' && g_unichar_validate (character) ? character : 0;
}
