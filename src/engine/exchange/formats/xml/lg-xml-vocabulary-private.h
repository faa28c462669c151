/* Rule XML is the configuration's JSON in other words. The lists of fields give most of the
 * words, to both the reader and the writer. */
#pragma once

#include "model/json/lg-fields-private.h"

/* Returns: (transfer none): the name of @field's element or attribute. */
const char *lg_xml_get_name (const LgField *field);

/* For a list of texts. */
static inline const char *
lg_xml_get_item_name (const LgField *field)
{
  return field->codec == &lg_codec_columns ? "Column" : "Value";
}

/* The kind is in the name of the element that has the others. */
static inline gboolean
lg_xml_is_element (const LgField *field)
{
  return !(field->flags & LG_FIELD_ATTRIBUTE) && field->codec != &lg_codec_kind;
}

/* Indexed by LgImpact and by LgConditionKind. A term is named by its operator instead. */
extern const char *const lg_xml_impacts[LG_IMPACT_FAIL_JOB + 1];
extern const char *const lg_xml_conditions[LG_CONDITION_DELETED + 1];

/* XML 1.0 cannot hold most control characters, so they are written as _x0001_. Returns: the
 * character that such an escape at @text stands for, or 0. */
gunichar lg_xml_read_escape (const char *text);
#define LG_XML_ESCAPE_LENGTH 7

/* @tables is a JSON array of tables. */
char *lg_xml_dup_tables (JsonArray *tables, JsonArray *needs);
