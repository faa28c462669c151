/* What a source's expressions and a table's relations add to the stages. */
#include <glib/gi18n-lib.h>

#include "job/state/lg-link-private.h"
#include "job/pipeline/lg-pipeline-private.h"
#include "model/describe/lg-describe.h"
#include "value/types/lg-figures.h"

/* Takes @part. */
static void
add_to_summary (LgNode *node, char *part)
{
  g_autofree char *before = node->summary;

  node->summary = before != NULL ? g_strjoin (" · ", before, part, NULL) : g_strdup (part);
  g_free (part);
}

/* Takes @text (nullable). */
static void
take_setting (LgNode *node, const char *name, const char *label, char *text)
{
  lg_node_add_setting (node, name, label, text, NULL);
  g_free (text);
}

static void
describe_transforms (LgNode *const *stages, const LgInput *input)
{
  static const LgStage stage_of[] = { [LG_POINT_RAW] = LG_STAGE_READ,
                                      [LG_POINT_MAPPED] = LG_STAGE_TRANSFORM,
                                      [LG_POINT_UPDATED] = LG_STAGE_MATCH };

  for (LgPoint point = 0; point < G_N_ELEMENTS (stage_of); point++)
    {
      LgNode *node = stages[stage_of[point]];
      guint n = 0;

      for (guint i = 0; i < input->transforms->len; i++)
        {
          const LgTransform *step = input->transforms->pdata[i];

          if (step->at != point)
            continue;
          take_setting (node, "transform",
                        point == LG_POINT_MAPPED ? _ ("Transform") : _ (lg_points[point].label),
                        g_strdup_printf ("%s = %s", step->column, step->expression));
          n++;
        }
      if (n > 0)
        add_to_summary (
            node,
            g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u transform", "%u transforms", n), n));
    }
}

static void
describe_acceptance (LgNode *node, const GPtrArray *tests)
{
  for (guint i = 0; i < tests->len; i++)
    {
      const LgAcceptance *test = tests->pdata[i];
      g_autofree char *text =
          g_strdup_printf (_ ("%s, or else: %s"), test->expression, test->reason);

      lg_node_add_setting (node, "accept", _ ("Accepted if"), test->expression, text);
    }
  if (tests->len > 0)
    add_to_summary (node, g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u acceptance test",
                                                        "%u acceptance tests", tests->len),
                                           tests->len));
}

static void
add_custom_key (LgNode *node, const char *name, const char *label, const LgCustomKey *key)
{
  take_setting (node, name, label, g_strdup_printf ("%s (%s)", key->name, key->item));
}

void
lg_stages_describe_input (LgNode *const *stages, const LgInput *input, const LgTable *table)
{
  LgNode *match = stages[LG_STAGE_MATCH];

  if (input->custom_key->name != NULL)
    add_custom_key (match, "custom_key", _ ("Custom key"), input->custom_key);
  for (guint i = 0; i < input->custom_references->len; i++)
    add_custom_key (match, "custom_reference", _ ("Custom reference"),
                    input->custom_references->pdata[i]);
  if (input->custom_key->name != NULL || input->custom_references->len > 0)
    add_to_summary (match, g_strdup (_ ("custom keys")));
  if (input->download)
    {
      lg_node_add_setting (match, "download", _ ("Downloads from"),
                           table != NULL ? table->reference_data->table : NULL, NULL);
      add_to_summary (match, g_strdup (_ ("download")));
    }
  describe_transforms (stages, input);
  describe_acceptance (stages[LG_STAGE_RULES], input->accept);
  if (input->where != NULL)
    {
      take_setting (stages[LG_STAGE_READ], "where", _ ("Rows where"),
                    lg_condition_describe (input->where));
      add_to_summary (stages[LG_STAGE_READ], lg_condition_describe (input->where));
    }
}

static gboolean
has_ordinal (const LgTable *table)
{
  for (guint i = 0; i < table->columns->len; i++)
    if (lg_table_get_column (table, i)->ordinal)
      return TRUE;
  return FALSE;
}

/* Returns: (nullable): how a job on @table can change rows of @other that it does not bring. */
static const char *
find_side_effect (const LgConfig *config, const LgTable *table, const LgTable *other,
                  LgStrategy strategy, const LgInput *input)
{
  gboolean is_child = lg_config_find_parent (config, other) == table;

  if (lg_policies[strategy].takes_pairs && lg_table_refers_to (other, table->name, FALSE)
      && (lg_policies[strategy].merges || !is_child))
    return _ ("repointed");
  if (is_child && (lg_policies[strategy].deletes_listed || lg_policies[strategy].deletes_lacking))
    return _ ("deleted with their parent");
  if (is_child && lg_policies[strategy].unsubscribes && other->reference_data->link != NULL)
    return _ ("unsubscribed with their parent");
  if (is_child && input->download && other->reference_data->table != NULL)
    return _ ("downloaded with their parent");
  if (lg_config_find_origin (config, other) == table && !lg_policies[strategy].deletes_listed)
    return _ ("copies follow their origin");
  if (input->custom_key->name != NULL && !lg_policies[strategy].lists_keys
      && g_strcmp0 (table->custom_keys, other->name) == 0)
    return _ ("new custom keys are remembered");
  return other == table && has_ordinal (table) ? _ ("siblings are ranked again") : NULL;
}

void
lg_stages_foresee_derived (LgNode *const *stages, const LgConfig *config, LgStrategy strategy,
                           const LgInput *input)
{
  const LgTable *table = lg_config_find_table (config, input->table);
  g_autoptr (GPtrArray) tables = lg_config_list_by_entity (config);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *list = NULL;

  for (guint i = 0; table != NULL && i < tables->len; i++)
    {
      const LgTable *other = tables->pdata[i];
      const char *effect = find_side_effect (config, table, other, strategy, input);
      g_autofree char *text = g_strjoin (": ", other->name, effect, NULL);

      if (effect == NULL)
        continue;
      lg_node_add_setting (stages[LG_STAGE_CHANGES], "derives", _ ("Can change"), other->name,
                           text);
      g_ptr_array_add (names, other->name);
    }
  list = lg_names_join (names, names->len);
  if (names->len > 0)
    add_to_summary (stages[LG_STAGE_CHANGES], g_strdup_printf (_ ("derived: %s"), list));
}

static void
add_count (LgNode *node, const char *name, const char *label, gint64 count)
{
  g_autofree char *value = g_strdup_printf ("%" G_GINT64_FORMAT, count);
  g_autofree char *text = lg_count_format_fixed (count);

  if (count == 0)
    return;
  lg_node_add_setting (node, name, label, value, text);
  add_to_summary (node, g_strdup_printf ("%s: %s", label, text));
}

void
lg_stages_count_derived (LgNode *const *stages, const LgRowCounts *rows)
{
  add_count (stages[LG_STAGE_MATCH], "downloaded", _ ("Downloaded"), rows->downloaded);
  add_count (stages[LG_STAGE_CHANGES], "derived", _ ("Derived"), rows->derived);
}
