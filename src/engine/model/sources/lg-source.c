#include "model/lg-record-private.h"

#include <glib/gi18n-lib.h>

static const LgField mapping_fields[] = {
  { "header", &lg_codec_string, offsetof (LgMapping, header) },
  { "column", &lg_codec_column, offsetof (LgMapping, column) },
  { NULL },
};

/* Only a job's result has these in a list. The configuration has them as one object. */
const LgRecordType lg_mapping_record = { LG_RECORD_OF (LgMapping, lg_mapping), mapping_fields,
                                         .is_result = TRUE };

GPtrArray *
lg_mappings_new (void)
{
  return g_ptr_array_new_with_free_func (lg_mapping_record.destroy);
}

void
lg_mappings_set (GPtrArray *mappings, const char *header, const char *column)
{
  LgMapping *mapping = lg_items_find (mappings, header);
  if (mapping == NULL)
    {
      mapping = g_new0 (LgMapping, 1);
      mapping->header = g_strdup (header);
      g_ptr_array_add (mappings, mapping);
    }
  lg_replace_string (&mapping->column, column);
}

static const LgField transform_fields[] = {
  { "column", &lg_codec_column, offsetof (LgTransform, column), .flags = LG_FIELD_REQUIRED },
  { "expression", &lg_codec_string, offsetof (LgTransform, expression), .flags = LG_FIELD_REQUIRED,
    .label = N_ ("Expression") },
  { "at", &lg_codec_choice, offsetof (LgTransform, at), lg_points, .initial = LG_POINT_MAPPED },
  { NULL },
};

const LgRecordType lg_transform_record = { LG_RECORD_OF (LgTransform, lg_transform),
                                           transform_fields, N_ ("transform"), "column" };

LgTransform *
lg_transform_new (const char *column, const char *expression)
{
  LgTransform *transform = lg_record_new_named (&lg_transform_record, NULL, column);
  transform->expression = g_strdup (expression);
  return transform;
}

#define INPUT(member) offsetof (LgInput, member)

static const LgField input_fields[] = {
  { "table", &lg_codec_table, INPUT (table), .flags = LG_FIELD_REQUIRED },
  { "file", &lg_codec_string, INPUT (file) },
  { "connection", &lg_codec_string, INPUT (connection) },
  { "query", &lg_codec_string, INPUT (query) },
  { "dataset", &lg_codec_record, INPUT (dataset), &lg_dataset_record, .label = N_ ("Dataset") },
  { "read", &lg_codec_record, INPUT (read), &lg_read_settings_record },
  { "map", &lg_codec_mappings, INPUT (map) },
  { "transforms", &lg_codec_list, INPUT (transforms), &lg_transform_record },
  { "accept", &lg_codec_list, INPUT (accept), &lg_acceptance_record,
    .label = N_ ("Acceptance Tests") },
  { "custom_key", &lg_codec_record, INPUT (custom_key), &lg_custom_key_record,
    .label = N_ ("Custom Key") },
  { "custom_references", &lg_codec_list, INPUT (custom_references), &lg_custom_reference_record },
  { "download", &lg_codec_boolean, INPUT (download) },
  { "where", &lg_codec_condition, INPUT (where), .label = N_ ("Choose Rows by a Condition") },
  { NULL },
};

const LgRecordType lg_input_record = { LG_RECORD_OF (LgInput, lg_input), input_fields, N_ ("input"),
                                       "table" };

LgInput *
lg_input_new (const char *table, const char *file)
{
  LgInput *input = lg_record_new_named (&lg_input_record, NULL, table);
  input->file = g_strdup (file);
  return input;
}

void
lg_input_take_handling (LgInput *input, const LgInput *from)
{
  g_autoptr (LgInput) copy = lg_input_copy (from);

  g_ptr_array_extend_and_steal (input->transforms, g_ptr_array_ref (copy->transforms));
  g_ptr_array_extend_and_steal (input->accept, g_ptr_array_ref (copy->accept));
  g_ptr_array_extend_and_steal (input->custom_references,
                                g_ptr_array_ref (copy->custom_references));
  lg_replace_string (&input->custom_key->name, from->custom_key->name);
  lg_replace_string (&input->custom_key->item, from->custom_key->item);
  input->download = from->download;
}

#define SOURCE(member) offsetof (LgSource, member)

static const LgField source_fields[] = {
  { "name", &lg_codec_string, SOURCE (name), .flags = LG_FIELD_REQUIRED },
  { "system", &lg_codec_string, SOURCE (system) },
  { "mode", &lg_codec_choice, SOURCE (mode), lg_modes },
  { "strategy", &lg_codec_choice, SOURCE (strategy), lg_strategies },
  { "guards", &lg_codec_boolean, SOURCE (guards), .initial = TRUE },
  { "skippable", &lg_codec_boolean, SOURCE (skippable), .laxer = LG_LAXER_HIGHER,
    .weakening = N_ ("It is now skipped when it fails.") },
  { "delta", &lg_codec_boolean, SOURCE (delta) },
  { "incremental", &lg_codec_boolean, SOURCE (incremental) },
  { "schedule", &lg_codec_record, SOURCE (schedule), &lg_schedule_record,
    .label = N_ ("Schedule") },
  { "notify", &lg_codec_boolean, SOURCE (notify), .initial = TRUE },
  { "inputs", &lg_codec_list, SOURCE (inputs), &lg_input_record },
  { NULL },
};

const LgRecordType lg_source_record = { LG_RECORD_OF (LgSource, lg_source), source_fields,
                                        N_ ("source"), "name" };
