#include "pages/sources/lg-source-draft.h"

#include <glib/gi18n-lib.h>

#include "model/lg-config-json.h"
#include "model/lg-refusal.h"

void
lg_source_draft_clear (LgSourceDraft *draft)
{
  g_clear_pointer (&draft->source, lg_source_free);
  g_clear_error (&draft->text_error);
  g_clear_pointer (&draft->saved_name, g_free);
  g_clear_pointer (&draft->saved_json, g_free);
}

static char *
dup_json (const LgSource *source)
{
  g_autoptr (JsonNode) node = lg_source_to_json (source);

  return lg_json_dup_text (node, FALSE);
}

void
lg_source_draft_set_base (LgSourceDraft *draft, const LgSource *source, gboolean in_project)
{
  g_free (draft->saved_name);
  draft->saved_name = in_project ? g_strdup (source->name) : NULL;
  g_free (draft->saved_json);
  draft->saved_json = dup_json (source);
}

char *
lg_source_draft_dup_json (const LgSourceDraft *draft)
{
  return dup_json (draft->source);
}

gboolean
lg_source_draft_has_edits (const LgSourceDraft *draft)
{
  g_autofree char *json = draft->source != NULL ? dup_json (draft->source) : NULL;

  return json != NULL && (draft->text_error != NULL || !g_str_equal (json, draft->saved_json));
}

LgConfig *
lg_source_draft_dup_config_without (const LgSourceDraft *draft, const LgConfig *config)
{
  LgConfig *copy = lg_config_copy (config);

  g_ptr_array_remove (copy->sources, lg_config_find_source (copy, draft->saved_name));
  return copy;
}

LgConfig *
lg_source_draft_dup_config (const LgSourceDraft *draft, const LgConfig *config)
{
  LgConfig *copy = lg_source_draft_dup_config_without (draft, config);
  guint index;

  if (!g_ptr_array_find (config->sources, lg_config_find_source (config, draft->saved_name),
                         &index))
    index = copy->sources->len;
  g_ptr_array_insert (copy->sources, (int) index, lg_source_copy (draft->source));
  return copy;
}

/* Returns: (nullable): what is still to be filled in, more gently than a refusal says it. */
static const char *
find_blank (const LgSource *source)
{
  if (*source->name == '\0')
    return _ ("Give the source a name.");
  for (guint i = 0; i < source->inputs->len; i++)
    {
      const LgInput *input = source->inputs->pdata[i];

      if (input->query != NULL && input->connection == NULL)
        return _ ("Choose the query’s connection, or add one.");
      if (input->query != NULL && *input->query == '\0')
        return _ ("Write the query.");
    }
  return NULL;
}

char *
lg_source_draft_dup_problem (const LgSourceDraft *draft, const LgConfig *config)
{
  const char *blank = find_blank (draft->source);
  g_autoptr (LgConfig) edited = NULL;
  g_autoptr (GError) error = NULL;

  /* The text is JSON, so its refusal keeps the keys. */
  if (draft->text_error != NULL)
    return g_strdup (draft->text_error->message);
  if (blank != NULL)
    return g_strdup (blank);
  edited = lg_source_draft_dup_config (draft, config);
  return lg_config_validate (edited, &error) ? NULL : lg_refusal_dup_form_text (error);
}

static gboolean
has_its_tables (const LgSource *source, const LgConfig *config)
{
  for (guint i = 0; i < source->inputs->len; i++)
    if (lg_config_find_table (config, ((LgInput *) g_ptr_array_index (source->inputs, i))->table)
        == NULL)
      return FALSE;
  return TRUE;
}

gboolean
lg_source_draft_holds_in (const LgSourceDraft *draft, const LgConfig *config)
{
  const LgSource *saved = lg_config_find_source (config, draft->saved_name);
  g_autofree char *json = saved != NULL ? dup_json (saved) : NULL;

  return has_its_tables (draft->source, config)
         && (lg_source_draft_has_edits (draft) || draft->saved_name == NULL
             || g_strcmp0 (json, draft->saved_json) == 0);
}
