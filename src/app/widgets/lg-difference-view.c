#include "widgets/lg-difference-view.h"

#include <glib/gi18n-lib.h>

#include "model/lg-config-diff.h"
#include "model/lg-config-json.h"
#include "value/lg-shortened.h"
#include "widgets/lg-basics.h"
#include "model/describe/lg-describe.h"

/* A lookup can hold a hundred thousand values, which no label could lay out. */
#define MAX_SHOWN_CHARACTERS 2000
#define MAX_SHOWN_PROPERTIES 200

struct _LgDifferenceView
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (LgDifferenceView, lg_difference_view, ADW_TYPE_BIN)

typedef struct
{
  GPtrArray *names;      /* in the order met */
  GHashTable *values[2]; /* by name: before, after */
  guint side;
} Properties;

const char *
lg_object_type_get_label (const char *object_type)
{
  static const LgChoice types[] = {
    { "settings", N_ ("Settings") },
    { "lookup", N_ ("List of Values") },
    { "table", N_ ("Table") },
    { "column", N_ ("Column") },
    { "rule", N_ ("Rule") },
    { "guard", N_ ("Guard") },
    { "waiver", N_ ("Waiver") },
    { "check", N_ ("File Rule") },
    { "layout", N_ ("Layout") },
    { "source", N_ ("Source") },
    { "job", N_ ("Job") },
    { "project", N_ ("Project") },
    { "connection", N_ ("Connection") },
    { NULL },
  };
  int index = lg_choice_find (types, object_type);

  return index >= 0 ? _ (types[index].label) : object_type;
}

/* Takes @value. */
static void
set_property (Properties *properties, const char *name, char *value)
{
  if (!g_hash_table_contains (properties->values[0], name)
      && !g_hash_table_contains (properties->values[1], name))
    g_ptr_array_add (properties->names, g_strdup (name));
  g_hash_table_insert (properties->values[properties->side], g_strdup (name), value);
}

static char *
dup_value_text (JsonNode *node)
{
  if (json_node_get_value_type (node) == G_TYPE_STRING)
    return json_node_dup_string (node);
  if (json_node_get_value_type (node) == G_TYPE_BOOLEAN)
    return g_strdup (json_node_get_boolean (node) ? _ ("Yes") : _ ("No"));
  return g_strchomp (lg_json_dup_text (node, FALSE));
}

static void flatten (Properties *properties, const char *name, JsonNode *node);

static void
flatten_array (Properties *properties, const char *name, JsonArray *array)
{
  g_autoptr (GString) values = g_string_new (NULL);

  for (guint i = 0; i < json_array_get_length (array); i++)
    {
      JsonNode *item = json_array_get_element (array, i);
      g_autofree char *text = JSON_NODE_HOLDS_OBJECT (item) ? g_strdup_printf ("%s %u", name, i + 1)
                                                            : dup_value_text (item);

      if (JSON_NODE_HOLDS_OBJECT (item))
        flatten (properties, text, item);
      else
        g_string_append_printf (values, "%s%s", i > 0 ? ", " : "", text);
    }
  if (values->len > 0)
    set_property (properties, name, g_strdup (values->str));
}

static void
flatten (Properties *properties, const char *name, JsonNode *node)
{
  JsonObjectIter members;
  const char *key;
  JsonNode *member;

  if (JSON_NODE_HOLDS_ARRAY (node))
    flatten_array (properties, name, json_node_get_array (node));
  else if (!JSON_NODE_HOLDS_OBJECT (node))
    set_property (properties, name, dup_value_text (node));
  else
    for (json_object_iter_init_ordered (&members, json_node_get_object (node));
         json_object_iter_next_ordered (&members, &key, &member);)
      {
        g_autofree char *path = g_strconcat (name, *name != '\0' ? " › " : "", key, NULL);

        flatten (properties, path, member);
      }
}

static void
put_condition_in_words (const char *object_type, JsonNode *node)
{
  g_autoptr (LgGuard) guard =
      g_str_equal (object_type, "guard") ? lg_guard_from_json (node, NULL) : NULL;
  g_autoptr (LgRule) rule =
      g_str_equal (object_type, "rule") ? lg_rule_from_json (node, NULL) : NULL;
  const LgCondition *condition = guard != NULL  ? guard->when
                                 : rule != NULL ? lg_rule_get_condition (rule)
                                                : NULL;

  if (condition != NULL)
    {
      g_autofree char *words = lg_condition_describe (condition);
      const char *key = rule == NULL                       ? "when"
                        : LG_ROW_RULE (rule)->invalid_when ? "invalid_when"
                                                           : "valid_when";

      json_object_set_string_member (json_node_get_object (node), key, words);
    }
}

/* The audit log leaves out what long lists share. @notes counts that for each list. */
static void
add_unchanged (Properties *properties, JsonObject *notes)
{
  g_autoptr (GList) names = json_object_get_members (notes);

  for (const GList *name = names; name != NULL; name = name->next)
    {
      JsonNode *node = json_object_get_member (notes, name->data);

      if (!JSON_NODE_HOLDS_OBJECT (node))
        continue;

      JsonObject *note = json_node_get_object (node);
      gint64 n = json_object_get_int_member_with_default (note, "count", 0);
      g_autofree char *count = lg_count_format (n);
      g_autofree char *rest = g_strdup_printf (
          properties->side == 1
                  && json_object_get_boolean_member_with_default (note, "reordered", FALSE)
              ? g_dngettext (GETTEXT_PACKAGE, "(%s unchanged item, in another order)",
                             "(%s unchanged items, in another order)", n)
              : g_dngettext (GETTEXT_PACKAGE, "(%s unchanged item)", "(%s unchanged items)", n),
          count);
      const char *own = g_hash_table_lookup (properties->values[properties->side], name->data);

      set_property (properties, name->data,
                    own != NULL ? g_strconcat (own, " ", rest, NULL) : g_strdup (rest));
    }
}

static void
flatten_side (Properties *properties, JsonNode *node)
{
  JsonObject *object = JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
  g_autoptr (JsonNode) notes =
      object != NULL ? json_object_dup_member (object, LG_DIFFERENCE_UNCHANGED) : NULL;

  if (notes != NULL)
    json_object_remove_member (object, LG_DIFFERENCE_UNCHANGED);
  flatten (properties, "", node);
  if (notes != NULL && JSON_NODE_HOLDS_OBJECT (notes))
    add_unchanged (properties, json_node_get_object (notes));
}

static void
read_side (Properties *properties, guint side, const char *object_type, const char *json)
{
  g_autoptr (JsonNode) node = json != NULL ? lg_json_parse (json, -1, object_type, NULL) : NULL;

  properties->side = side;
  if (node != NULL)
    {
      put_condition_in_words (object_type, node);
      flatten_side (properties, node);
    }
  else if (json != NULL)
    set_property (properties, "", g_strdup (json));
}

static GtkWidget *
add_cell (GtkGrid *grid, int column, int row, const char *text, const char *css_class)
{
  g_autofree char *shown = lg_dup_shortened (text, MAX_SHOWN_CHARACTERS);
  GtkWidget *label = lg_wrapping_label_new (shown, css_class);

  /* Equal natural widths make the two sides share the room equally. */
  g_object_set (label, "yalign", 0.0F, "hexpand", column > 0, "width-chars", 11, "max-width-chars",
                column > 0 ? 11 : 22, NULL);
  gtk_grid_attach (grid, label, column, row, 1, 1);
  return label;
}

/* Returns: how many bytes to skip, so that a difference late in long values is not cut off. */
static gsize
measure_skip (const char *before, const char *after)
{
  gsize common = 0;

  if (before == NULL || after == NULL || g_str_equal (before, after))
    return 0;
  while (before[common] == after[common])
    common++;
  return common > MAX_SHOWN_CHARACTERS / 2
             ? g_utf8_find_prev_char (before, before + common - 40) - before
             : 0;
}

static gboolean
is_changed (const Properties *properties, const char *name)
{
  return g_strcmp0 (g_hash_table_lookup (properties->values[0], name),
                    g_hash_table_lookup (properties->values[1], name))
         != 0;
}

static void
add_property (GtkGrid *grid, int row, const Properties *properties, const char *name,
              const gboolean exists[2])
{
  const char *values[] = { g_hash_table_lookup (properties->values[0], name),
                           g_hash_table_lookup (properties->values[1], name) };
  gboolean differs = is_changed (properties, name);
  gsize skip = measure_skip (values[0], values[1]);

  add_cell (grid, 0, row, name, differs && exists[0] && exists[1] ? "heading" : "dim-label");
  for (int side = 0; side < 2; side++)
    {
      const char *absent = exists[side] ? _ ("default") : "—";
      const char *mark = side == 0 ? "before" : "after";
      g_autofree char *text = values[side] != NULL
                                  ? g_strconcat (skip > 0 ? "…" : "", values[side] + skip, NULL)
                                  : g_strdup (absent);

      add_cell (grid, side + 1, row, text,
                values[side] == NULL ? "dim-label"
                : differs            ? mark
                                     : NULL);
    }
}

static GtkWidget *
create_grid (const Properties *properties, const gboolean exists[2])
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 6, NULL);
  gboolean all_fit = properties->names->len <= MAX_SHOWN_PROPERTIES;
  guint n_shown = 0;

  add_cell (grid, 1, 0, _ ("Before"), "caption-heading");
  add_cell (grid, 2, 0, _ ("After"), "caption-heading");
  for (guint i = 0; i < properties->names->len && n_shown < MAX_SHOWN_PROPERTIES; i++)
    if (all_fit || is_changed (properties, properties->names->pdata[i]))
      add_property (grid, ++n_shown, properties, properties->names->pdata[i], exists);
  if (n_shown < properties->names->len)
    {
      guint n_more = properties->names->len - n_shown;
      g_autofree char *more = g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "and %u more", "and %u more", n_more), n_more);

      add_cell (grid, 0, n_shown + 1, more, "dim-label");
    }
  return GTK_WIDGET (grid);
}

void
lg_difference_view_set (LgDifferenceView *self, const char *object_type, const char *before,
                        const char *after)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) old = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) new = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  Properties properties = { names, { old, new } };
  const gboolean exists[] = { before != NULL, after != NULL };

  read_side (&properties, 0, object_type, before);
  read_side (&properties, 1, object_type, after);
  adw_bin_set_child (ADW_BIN (self), names->len > 0 ? create_grid (&properties, exists) : NULL);
}

void
lg_difference_view_set_weakening (LgDifferenceView *self, gboolean weakens)
{
  if (weakens)
    gtk_widget_add_css_class (GTK_WIDGET (self), "weakening");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self), "weakening");
}

static void
lg_difference_view_class_init (LgDifferenceViewClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "differenceview");
}

static void
lg_difference_view_init (LgDifferenceView *self)
{
}
