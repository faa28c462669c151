/* The JSON of inheritance, reference data, custom keys and acceptance tests. */
#include "model/json/lg-fields-private.h"

#include <glib/gi18n-lib.h>

static gboolean
read_condition (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  return (LG_SLOT (LgCondition *, field, record) = lg_condition_from_json (node, error)) != NULL;
}

/* The condition is about another table than the one at hand, so its literals stay text. */
static JsonNode *
write_condition (const LgField *field, gconstpointer record, const LgTable *table)
{
  return lg_condition_to_json (LG_SLOT (LgCondition *, field, record), NULL);
}

const LgCodec lg_codec_foreign_condition = { read_condition, write_condition };

static gpointer
create_inheritance (int kind)
{
  return lg_inheritance_new ();
}

static gpointer
create_pairing (int kind)
{
  return lg_pairing_new ();
}

static gpointer
create_custom_key (int kind)
{
  return lg_custom_key_new (NULL);
}

static gpointer
create_acceptance (int kind)
{
  return lg_acceptance_new (NULL, NULL);
}

/* Validation asks for what these need. An empty one is valid: it turns the feature off. */
static const LgField inheritance_fields[] = {
  { "from", &lg_codec_string, offsetof (LgInheritance, from) },
  { "columns", &lg_codec_mappings, offsetof (LgInheritance, columns) },
  { "status", &lg_codec_string, offsetof (LgInheritance, status) },
  { "when", &lg_codec_foreign_condition, offsetof (LgInheritance, when) },
  { NULL },
};

static const LgField pairing_fields[] = {
  { "table", &lg_codec_string, offsetof (LgPairing, table) },
  { "match", &lg_codec_mappings, offsetof (LgPairing, match) },
  { "link", &lg_codec_string, offsetof (LgPairing, link) },
  { NULL },
};

static const LgField custom_key_fields[] = {
  { "header", &lg_codec_string, offsetof (LgCustomKey, name) },
  { "item", &lg_codec_string, offsetof (LgCustomKey, item) },
  { NULL },
};

static const LgField custom_reference_fields[] = {
  { "column", &lg_codec_string, offsetof (LgCustomKey, name), .required = TRUE },
  { "item", &lg_codec_string, offsetof (LgCustomKey, item) },
  { NULL },
};

static const LgField acceptance_fields[] = {
  { "expression", &lg_codec_string, offsetof (LgAcceptance, expression), .required = TRUE },
  { "reason", &lg_codec_string, offsetof (LgAcceptance, reason), .required = TRUE },
  { NULL },
};

const LgRecordType lg_inheritance_record = { .fields = inheritance_fields,
                                             .create = create_inheritance,
                                             .destroy = (GDestroyNotify) lg_inheritance_free };
const LgRecordType lg_pairing_record = { .fields = pairing_fields,
                                         .create = create_pairing,
                                         .destroy = (GDestroyNotify) lg_pairing_free };
const LgRecordType lg_custom_key_record = { .fields = custom_key_fields,
                                            .create = create_custom_key,
                                            .destroy = (GDestroyNotify) lg_custom_key_free };
const LgRecordType lg_custom_reference_record = { N_ ("custom reference"), "column",
                                                  custom_reference_fields,
                                                  .create = create_custom_key,
                                                  .destroy = (GDestroyNotify) lg_custom_key_free };
const LgRecordType lg_acceptance_record = { N_ ("acceptance test"), "reason", acceptance_fields,
                                            .create = create_acceptance,
                                            .destroy = (GDestroyNotify) lg_acceptance_free };
