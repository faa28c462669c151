#include "job/pipeline/lg-pipeline.h"
#include "report/lg-markup-private.h"

/* Leaves out a NULL @value. */
static void
append_text (GString *xml, const char *name, const char *value)
{
  g_autofree char *valid = value != NULL ? g_utf8_make_valid (value, -1) : NULL;

  if (valid != NULL)
    lg_markup_append_format (xml, " %s=\"%s\"", name, valid);
}

/* Leaves out a negative @value. */
static void
append_count (GString *xml, const char *name, gint64 value)
{
  if (value >= 0)
    g_string_append_printf (xml, " %s=\"%" G_GINT64_FORMAT "\"", name, value);
}

static void
append_step (GString *xml, const LgNodeStep *step)
{
  g_string_append_printf (xml, "    <%s", lg_categories[step->category].name);
  append_text (xml, "code", step->code);
  append_text (xml, "name", step->name);
  append_text (xml, "impact", lg_impacts[step->impact].name);
  append_text (xml, "enabled", step->enabled ? NULL : "false");
  if (step->result != NULL)
    {
      append_text (xml, "status", lg_rule_statuses[step->result->status].name);
      append_count (xml, "count", step->result->count);
      append_count (xml, "threshold", step->result->threshold);
    }
  g_string_append (xml, "/>\n");
}

/* The XML is for sending, like a report, and so names no folder of this machine. */
static char *
dup_file_name (const char *file)
{
  return file != NULL && g_path_is_absolute (file) ? g_path_get_basename (file) : g_strdup (file);
}

static void
append_node (GString *xml, const LgPipeline *pipeline, const LgNode *node)
{
  const char *element = lg_node_kinds[node->kind].name;
  gboolean is_file = node->kind == LG_NODE_INPUT || node->kind >= LG_NODE_GUARD_LOG;
  g_autofree char *name = is_file ? dup_file_name (node->name) : g_strdup (node->name);
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (xml, "  <%s id=\"n%u\"", element, node->index);
  append_text (xml, "name", node->kind == LG_NODE_STAGE ? lg_stages[node->stage].name : name);
  if (!pipeline->is_project)
    {
      append_text (xml, "table", node->table);
      append_text (xml, "status", lg_node_states[node->state].name);
    }
  append_count (xml, "rows-in", node->rows_in);
  append_count (xml, "rows-out", node->rows_out);
  if (node->seconds >= 0)
    append_text (xml, "seconds", g_ascii_formatd (seconds, sizeof seconds, "%.4f", node->seconds));
  if (node->settings->len + node->steps->len == 0)
    {
      g_string_append (xml, "/>\n");
      return;
    }
  g_string_append (xml, ">\n");
  for (guint i = 0; i < node->settings->len; i++)
    {
      const LgNodeSetting *setting = node->settings->pdata[i];
      g_autofree char *value = g_str_equal (setting->name, "file") ? dup_file_name (setting->value)
                                                                   : g_strdup (setting->value);

      lg_markup_append_format (xml, "    <setting name=\"%s\" value=\"%s\"/>\n", setting->name,
                               value);
    }
  for (guint i = 0; i < node->steps->len; i++)
    append_step (xml, node->steps->pdata[i]);
  g_string_append_printf (xml, "  </%s>\n", element);
}

char *
lg_pipeline_dup_xml (const LgPipeline *pipeline)
{
  GString *xml =
      g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<pipeline format=\"1\"");

  append_text (xml, "source", pipeline->source);
  if (pipeline->result != NULL)
    {
      append_count (xml, "job", pipeline->result->job > 0 ? pipeline->result->job : -1);
      append_text (xml, "status", lg_statuses[pipeline->result->status].name);
    }
  g_string_append (xml, ">\n");
  for (guint i = 0; i < pipeline->nodes->len; i++)
    append_node (xml, pipeline, pipeline->nodes->pdata[i]);
  for (guint i = 0; i < pipeline->edges->len; i++)
    {
      const LgEdge *edge = pipeline->edges->pdata[i];

      g_string_append_printf (xml, "  <edge from=\"n%u\" to=\"n%u\" kind=\"%s\"", edge->from->index,
                              edge->to->index, lg_edge_kinds[edge->kind].name);
      append_count (xml, "rows", edge->rows);
      append_text (xml, "columns", edge->columns);
      g_string_append (xml, "/>\n");
    }
  g_string_append (xml, "</pipeline>\n");
  return g_string_free (xml, FALSE);
}
