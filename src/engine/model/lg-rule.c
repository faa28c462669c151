#include "model/lg-model-private.h"

#include <glib/gi18n-lib.h>

#include "model/lg-built-in-guards.h"

#define NAMING (LG_FIELD_REQUIRED | LG_FIELD_ATTRIBUTE)
#define RULE(member) offsetof (LgRule, member)

static const LgField rule_fields[] = {
  { "code", &lg_codec_string, RULE (code), .flags = NAMING },
  { "kind", &lg_codec_kind, RULE (kind), .flags = LG_FIELD_REQUIRED },
  { "name", &lg_codec_string, RULE (name), .flags = LG_FIELD_ATTRIBUTE },
  { "description", &lg_codec_string, RULE (description) },
  { "enabled", &lg_codec_boolean, RULE (enabled), .initial = TRUE },
  { "column", &lg_codec_column, RULE (column), .label = N_ ("Column") },
  { NULL },
};

static const LgField last_rule_fields[] = {
  { "impact", &lg_codec_choice, RULE (impact), lg_impacts, .initial = LG_IMPACT_REMOVE_ROW },
  { "fail_at", &lg_codec_threshold, RULE (fail_at) },
  { "tag", &lg_codec_string, RULE (tag) },
  { "message", &lg_codec_string, RULE (message) },
  { "context", &lg_codec_columns, RULE (context), .xml = "ContextColumns",
    .label = N_ ("Other Columns to Show") },
  { NULL },
};

const LgRecordType lg_rule_record = {
  LG_RECORD_OF (LgRule, lg_rule), rule_fields, N_ ("rule"),      "code",
  .kinds = lg_rule_kinds,         RULE (kind), last_rule_fields, .stands_alone = TRUE
};

LgRule *
lg_rule_new (const LgKind *kind, const char *code)
{
  return lg_record_new_named (&lg_rule_record, kind, code);
}

void
lg_rule_foreach_column (LgRule *rule, LgColumnNameFunc func, gpointer data)
{
  lg_record_foreach_name (&lg_rule_record, rule, &lg_codec_column, func, data);
}

#define GUARD(member) offsetof (LgGuard, member)

static const LgField guard_fields[] = {
  { "code", &lg_codec_string, GUARD (code), .flags = NAMING },
  { "name", &lg_codec_string, GUARD (name), .flags = LG_FIELD_ATTRIBUTE },
  { "description", &lg_codec_string, GUARD (description) },
  { "message", &lg_codec_string, GUARD (message) },
  { "enabled", &lg_codec_boolean, GUARD (enabled), .initial = TRUE },
  { "threshold", &lg_codec_threshold, GUARD (threshold), .initial = 1, .label = N_ ("Threshold") },
  { "reject_below_threshold", &lg_codec_boolean, GUARD (reject_below_threshold),
    .laxer = LG_LAXER_LOWER,
    .weakening = N_ ("Changes below the threshold are no longer rejected.") },
  { "when", &lg_codec_condition, GUARD (when), .label = N_ ("Condition"),
    .weakening = N_ ("What it tests changes, so it may let more through.") },
  { NULL },
};

const LgRecordType lg_guard_record = { LG_RECORD_OF (LgGuard, lg_guard),
                                       guard_fields,
                                       N_ ("guard"),
                                       "code",
                                       "Guard",
                                       .stands_alone = TRUE };

#define CHECK(member) offsetof (LgCheck, member)

static const LgField check_fields[] = {
  { "code", &lg_codec_string, CHECK (code), .flags = NAMING },
  { "kind", &lg_codec_kind, CHECK (kind), .flags = LG_FIELD_REQUIRED },
  { "name", &lg_codec_string, CHECK (name), .flags = LG_FIELD_ATTRIBUTE },
  { "description", &lg_codec_string, CHECK (description) },
  { "enabled", &lg_codec_boolean, CHECK (enabled), .initial = TRUE },
  { "impact", &lg_codec_choice, CHECK (impact), lg_impacts, .initial = LG_IMPACT_FAIL_JOB },
  { NULL },
};

const LgRecordType lg_check_record = {
  LG_RECORD_OF (LgCheck, lg_check), check_fields, N_ ("check"),        "code",
  .kinds = lg_check_kinds,          CHECK (kind), .stands_alone = TRUE
};

LgCheck *
lg_check_new (const LgKind *kind, const char *code)
{
  return lg_record_new_named (&lg_check_record, kind, code);
}

gboolean
lg_code_is_built_in (const char *code)
{
  return lg_built_in_check_find (code) != NULL || lg_built_in_guard_find (code) != NULL;
}

gboolean
lg_code_displaces_built_in (const char *code, LgCategory category)
{
  gboolean is_guard = lg_built_in_guard_find (code) != NULL;

  return lg_code_is_built_in (code)
         && category != (is_guard ? LG_CATEGORY_GUARD : LG_CATEGORY_CHECK);
}
