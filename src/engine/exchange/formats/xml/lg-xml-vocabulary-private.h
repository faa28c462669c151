/* Rule XML is the configuration's JSON in other words. These tables give the words, to both the
 * reader and the writer. */
#pragma once

#include "model/json/lg-fields-private.h"

typedef enum
{
  LG_XML_TEXT, /* taken exactly */
  LG_XML_WORD, /* a choice or a number, so spaces around it do not count */
  LG_XML_ATTRIBUTE,
  LG_XML_FLAG,
  LG_XML_IMPACT,
  LG_XML_LIMIT, /* a literal, or a Column element */
  LG_XML_CONDITION,
  LG_XML_TEXTS, /* elements called `item` */
  LG_XML_MAP,
  LG_XML_RECORD, /* `records` has one entry, which gives its members */
  LG_XML_RECORDS,
} LgXmlShape;

typedef struct _LgXmlRecord LgXmlRecord;

/* Lists of these end with a NULL key. */
typedef struct
{
  const char *key;
  const char *name;
  LgXmlShape shape;
  const char *item;
  const LgXmlRecord *records;
} LgXmlMember;

/* Lists of these end with a NULL name. */
struct _LgXmlRecord
{
  const char *name;
  const LgXmlMember *members;
  const char *kind;         /* the JSON's "kind" that this name stands for, or NULL */
  const LgRecordType *type; /* lets the reader check each member at its own line; or NULL */
};

extern const LgXmlRecord lg_xml_rules[], lg_xml_guards[], lg_xml_checks[], lg_xml_tables[];

/* Indexed by LgImpact and by LgConditionKind. A term is named by its operator instead. */
extern const char *const lg_xml_impacts[LG_IMPACT_FAIL_JOB + 1];
extern const char *const lg_xml_conditions[LG_CONDITION_DELETED + 1];

/* XML 1.0 cannot hold most control characters, so they are written as _x0001_. Returns: the
 * character that such an escape at @text stands for, or 0. */
gunichar lg_xml_read_escape (const char *text);
#define LG_XML_ESCAPE_LENGTH 7

/* @tables is a JSON array of tables. */
char *lg_xml_dup_tables (JsonArray *tables, JsonArray *needs);
