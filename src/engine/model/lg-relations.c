#include "model/lg-model-private.h"

#include <glib/gi18n-lib.h>

/* Validation asks for what these two need. An empty one is valid: it turns the feature off. */
static const LgField inheritance_fields[] = {
  { "from", &lg_codec_column, offsetof (LgInheritance, from), .label = N_ ("Origin Column") },
  { "columns", &lg_codec_mappings, offsetof (LgInheritance, columns), .xml = "Map" },
  { "status", &lg_codec_column, offsetof (LgInheritance, status), .label = N_ ("Status Column") },
  { "when", &lg_codec_foreign_condition, offsetof (LgInheritance, when) },
  { NULL },
};

static const LgField pairing_fields[] = {
  { "table", &lg_codec_table, offsetof (LgPairing, table), .flags = LG_FIELD_ATTRIBUTE },
  { "match", &lg_codec_mappings, offsetof (LgPairing, match), .xml = "Map",
    .label = N_ ("Columns to Match On") },
  { "link", &lg_codec_column, offsetof (LgPairing, link), .label = N_ ("Link Column") },
  { NULL },
};

static const LgField custom_key_fields[] = {
  { "header", &lg_codec_string, offsetof (LgCustomKey, name),
    .label = N_ ("Header with the Source’s Own Key") },
  { "item", &lg_codec_string, offsetof (LgCustomKey, item), "id", .label = N_ ("Kind of Key") },
  { NULL },
};

static const LgField custom_reference_fields[] = {
  { "column", &lg_codec_column, offsetof (LgCustomKey, name), .flags = LG_FIELD_REQUIRED },
  { "item", &lg_codec_string, offsetof (LgCustomKey, item), "id" },
  { NULL },
};

static const LgField acceptance_fields[] = {
  { "expression", &lg_codec_string, offsetof (LgAcceptance, expression),
    .flags = LG_FIELD_REQUIRED },
  { "reason", &lg_codec_string, offsetof (LgAcceptance, reason), .flags = LG_FIELD_REQUIRED,
    .label = N_ ("Reason for Dropping a Row") },
  { NULL },
};

const LgRecordType lg_inheritance_record = { LG_RECORD_OF (LgInheritance, lg_inheritance),
                                             inheritance_fields };
const LgRecordType lg_pairing_record = { LG_RECORD_OF (LgPairing, lg_pairing), pairing_fields };
const LgRecordType lg_custom_key_record = { LG_RECORD_OF (LgCustomKey, lg_custom_key),
                                            custom_key_fields };
const LgRecordType lg_custom_reference_record = { LG_RECORD_OF (LgCustomKey, lg_custom_key),
                                                  custom_reference_fields, N_ ("custom reference"),
                                                  "column" };
const LgRecordType lg_acceptance_record = { LG_RECORD_OF (LgAcceptance, lg_acceptance),
                                            acceptance_fields, N_ ("acceptance test"), "reason" };

LgAcceptance *
lg_acceptance_new (const char *expression, const char *reason)
{
  LgAcceptance *acceptance = lg_record_new_named (&lg_acceptance_record, NULL, expression);
  acceptance->reason = g_strdup (reason);
  return acceptance;
}
