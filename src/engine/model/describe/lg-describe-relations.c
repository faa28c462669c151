#include "model/describe/lg-describe-relations.h"

#include <glib/gi18n-lib.h>

#include "model/describe/lg-describe.h"
#include "model/lg-entities.h"

static char *
join_all (const GPtrArray *names)
{
  return lg_names_join (names, names->len);
}

static char *
join_our_columns (const GPtrArray *pairs)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < pairs->len; i++)
    g_ptr_array_add (names, ((const LgMapping *) pairs->pdata[i])->column);
  return join_all (names);
}

static char *
end_sentences (GString *text)
{
  return g_string_free (text, text->len == 0);
}

char *
lg_table_describe_parent (const LgConfig *config, const LgTable *table)
{
  const LgTable *parent = lg_config_find_parent (config, table);
  g_autofree char *distinct = join_all (table->distinct_by);

  if (parent == NULL)
    return NULL;
  if (table->distinct_by->len > 0)
    return g_strdup_printf (
        _ ("Each row belongs to a row of “%s”. A merge tells them apart by %s."), parent->name,
        distinct);
  return g_strdup_printf (_ ("Each row belongs to a row of “%s”."), parent->name);
}

char *
lg_table_describe_references (const LgConfig *config, const LgTable *table)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < table->references->len; i++)
    {
      const LgReference *reference = table->references->pdata[i];
      g_autofree char *columns = join_all (reference->columns);

      g_string_append_printf (g_string_append (text, i > 0 ? " " : ""),
                              _ ("A row of “%s” is named by %s."), reference->table, columns);
    }
  return end_sentences (text);
}

char *
lg_table_describe_inheritance (const LgConfig *config, const LgTable *table)
{
  const LgTable *origin = lg_config_find_origin (config, table);
  g_autofree char *columns = join_our_columns (table->inherit->columns);
  g_autofree char *when = NULL;

  if (origin == NULL)
    return NULL;
  if (table->inherit->when == NULL)
    return g_strdup_printf (_ ("Copies %s from “%s”."), columns, origin->name);
  when = lg_condition_describe (table->inherit->when);
  return g_strdup_printf (_ ("Copies %s from “%s”, while %s."), columns, origin->name, when);
}

char *
lg_table_describe_reference_data (const LgConfig *config, const LgTable *table)
{
  const LgPairing *pairing = table->reference_data;
  g_autofree char *columns = join_our_columns (pairing->match);

  if (pairing->table == NULL)
    return NULL;
  if (pairing->match->len == 0)
    return g_strdup_printf (_ ("Downloaded from “%s”, with the parent."), pairing->table);
  return g_strdup_printf (_ ("New rows are looked for in “%s”, by %s."), pairing->table, columns);
}

char *
lg_table_describe_countries (const LgConfig *config, const LgTable *table)
{
  GString *text = g_string_new (NULL);

  if (table->country != NULL)
    g_string_printf (text, _ ("The country is in “%s”."), table->country);
  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);
      g_autofree char *countries = join_all (column->countries);

      if (column->countries->len > 0)
        g_string_append_printf (g_string_append_c (text, ' '), _ ("“%s” is only for %s."),
                                column->name, countries);
    }
  return end_sentences (text);
}
