#include "model/lg-model-private.h"

LgReadSettings *
lg_read_settings_new (void)
{
  LgReadSettings *settings = g_new0 (LgReadSettings, 1);
  settings->header_row = -1;
  settings->footer_rows = -1;
  settings->verbatim = -1;
  return settings;
}

LgReadSettings *
lg_read_settings_copy (const LgReadSettings *settings)
{
  if (settings == NULL)
    return NULL;
  LgReadSettings *copy = g_memdup2 (settings, sizeof *settings);
  copy->encoding = g_strdup (settings->encoding);
  copy->separator = g_strdup (settings->separator);
  copy->quote = g_strdup (settings->quote);
  copy->sheet = g_strdup (settings->sheet);
  copy->time_zone = g_strdup (settings->time_zone);
  copy->nulls = g_strdupv (settings->nulls);
  return copy;
}

void
lg_read_settings_free (LgReadSettings *settings)
{
  if (settings == NULL)
    return;
  g_free (settings->encoding);
  g_free (settings->separator);
  g_free (settings->quote);
  g_free (settings->sheet);
  g_free (settings->time_zone);
  g_strfreev (settings->nulls);
  g_free (settings);
}

static void
overlay_string (char **setting, const char *over)
{
  if (over != NULL)
    lg_replace_string (setting, over);
}

void
lg_read_settings_overlay (LgReadSettings *settings, const LgReadSettings *over)
{
  if (over == NULL || over == settings)
    return;
  overlay_string (&settings->encoding, over->encoding);
  overlay_string (&settings->separator, over->separator);
  overlay_string (&settings->quote, over->quote);
  overlay_string (&settings->sheet, over->sheet);
  overlay_string (&settings->time_zone, over->time_zone);
  if (over->header_row >= 0)
    settings->header_row = over->header_row;
  if (over->footer_rows >= 0)
    settings->footer_rows = over->footer_rows;
  if (over->verbatim >= 0)
    settings->verbatim = over->verbatim;
  if (over->nulls != NULL)
    {
      g_strfreev (settings->nulls);
      settings->nulls = g_strdupv (over->nulls);
    }
}

static LgMapping *
mapping_copy (const LgMapping *mapping)
{
  LgMapping *copy = g_new (LgMapping, 1);
  copy->header = g_strdup (mapping->header);
  copy->column = g_strdup (mapping->column);
  return copy;
}

static void
mapping_free (gpointer data)
{
  LgMapping *mapping = data;
  g_free (mapping->header);
  g_free (mapping->column);
  g_free (mapping);
}

GPtrArray *
lg_mappings_new (void)
{
  return g_ptr_array_new_with_free_func (mapping_free);
}

GPtrArray *
lg_mappings_copy (const GPtrArray *mappings)
{
  return lg_items_copy (mappings, G_CALLBACK (mapping_copy), mapping_free);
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

LgTransform *
lg_transform_new (const char *column, const char *expression)
{
  LgTransform *transform = g_new (LgTransform, 1);
  transform->column = g_strdup (column);
  transform->expression = g_strdup (expression);
  transform->at = LG_POINT_MAPPED;
  return transform;
}

LgTransform *
lg_transform_copy (const LgTransform *transform)
{
  LgTransform *copy = lg_transform_new (transform->column, transform->expression);
  copy->at = transform->at;
  return copy;
}

void
lg_transform_free (LgTransform *transform)
{
  if (transform == NULL)
    return;
  g_free (transform->column);
  g_free (transform->expression);
  g_free (transform);
}

LgInput *
lg_input_new (const char *table, const char *file)
{
  LgInput *input = g_new0 (LgInput, 1);
  input->table = g_strdup (table);
  input->file = g_strdup (file);
  input->dataset = lg_dataset_new ();
  input->read = lg_read_settings_new ();
  input->map = lg_mappings_new ();
  input->transforms = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_transform_free);
  input->accept = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_acceptance_free);
  input->custom_key = lg_custom_key_new (NULL);
  input->custom_references = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_custom_key_free);
  return input;
}

LgInput *
lg_input_copy (const LgInput *input)
{
  if (input == NULL)
    return NULL;
  LgInput *copy = g_memdup2 (input, sizeof *input);
  copy->table = g_strdup (input->table);
  copy->file = g_strdup (input->file);
  copy->connection = g_strdup (input->connection);
  copy->query = g_strdup (input->query);
  copy->dataset = lg_dataset_copy (input->dataset);
  copy->read = lg_read_settings_copy (input->read);
  copy->map = lg_mappings_copy (input->map);
  copy->transforms = lg_items_copy (input->transforms, G_CALLBACK (lg_transform_copy),
                                    (GDestroyNotify) lg_transform_free);
  copy->accept = lg_items_copy (input->accept, G_CALLBACK (lg_acceptance_copy),
                                (GDestroyNotify) lg_acceptance_free);
  copy->custom_key = lg_custom_key_copy (input->custom_key);
  copy->custom_references =
      lg_items_copy (input->custom_references, G_CALLBACK (lg_custom_key_copy),
                     (GDestroyNotify) lg_custom_key_free);
  copy->where = lg_condition_copy (input->where);
  return copy;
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

void
lg_input_free (LgInput *input)
{
  if (input == NULL)
    return;
  g_free (input->table);
  g_free (input->file);
  g_free (input->connection);
  g_free (input->query);
  lg_dataset_free (input->dataset);
  lg_read_settings_free (input->read);
  g_ptr_array_unref (input->map);
  g_ptr_array_unref (input->transforms);
  g_ptr_array_unref (input->accept);
  lg_custom_key_free (input->custom_key);
  g_ptr_array_unref (input->custom_references);
  lg_condition_free (input->where);
  g_free (input);
}

LgSource *
lg_source_new (const char *name)
{
  LgSource *source = g_new0 (LgSource, 1);
  source->name = g_strdup (name);
  source->guards = TRUE;
  source->notify = TRUE;
  source->schedule = lg_schedule_new ();
  source->inputs = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_input_free);
  return source;
}

LgSource *
lg_source_copy (const LgSource *source)
{
  if (source == NULL)
    return NULL;
  LgSource *copy = g_memdup2 (source, sizeof *source);
  copy->name = g_strdup (source->name);
  copy->system = g_strdup (source->system);
  copy->schedule = lg_schedule_copy (source->schedule);
  copy->inputs =
      lg_items_copy (source->inputs, G_CALLBACK (lg_input_copy), (GDestroyNotify) lg_input_free);
  return copy;
}

void
lg_source_free (LgSource *source)
{
  if (source == NULL)
    return;
  g_free (source->name);
  g_free (source->system);
  lg_schedule_free (source->schedule);
  g_ptr_array_unref (source->inputs);
  g_free (source);
}
