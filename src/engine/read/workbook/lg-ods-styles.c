/* OpenDocument spells a number format as elements. They are turned into the code that an .xlsx file
 * would have, so that both are read alike. */
#include "read/workbook/lg-ods-private.h"

#define MAX_CODE_SIZE 1024
#define MAX_PARENTS 16

/* An .xlsx file has a type of cell for this, and no code. */
#define BOOLEAN_CODE "[boolean]"

struct _LgOdsStyles
{
  /* All by a style's name. */
  GHashTable *codes;       /* of number styles */
  GHashTable *data_styles; /* a cell style's number style */
  GHashTable *parents;
  GHashTable *hidden; /* styles of sheets */
  GHashTable *found;  /* LgOdsStyle */

  char *style_name;  /* of the style that is being parsed */
  char *number_name; /* or of the number style */
  gboolean is_elapsed;
  GString *code;
  GString *conditional; /* the sections before it */
  GString *text;
  gsize digits_start; /* in the code */
  gint64 text_position;
};

static void
style_free (gpointer data)
{
  lg_number_format_free (((LgOdsStyle *) data)->format);
  g_free (data);
}

static GHashTable *
table_new (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_value);
}

LgOdsStyles *
lg_ods_styles_new (void)
{
  LgOdsStyles *styles = g_new (LgOdsStyles, 1);

  *styles = (LgOdsStyles){ .codes = table_new (g_free),
                           .data_styles = table_new (g_free),
                           .parents = table_new (g_free),
                           .hidden = table_new (NULL),
                           .found = table_new (style_free),
                           .code = g_string_new (NULL),
                           .conditional = g_string_new (NULL),
                           .text = g_string_new (NULL) };
  return styles;
}

void
lg_ods_styles_free (LgOdsStyles *styles)
{
  g_hash_table_unref (styles->codes);
  g_hash_table_unref (styles->data_styles);
  g_hash_table_unref (styles->parents);
  g_hash_table_unref (styles->hidden);
  g_hash_table_unref (styles->found);
  g_free (styles->style_name);
  g_free (styles->number_name);
  g_string_free (styles->code, TRUE);
  g_string_free (styles->conditional, TRUE);
  g_string_free (styles->text, TRUE);
  g_free (styles);
}

static gboolean
is_number_style (const char *name)
{
  static const char *const names[] = { "number-style",     "currency-style",
                                       "percentage-style", "date-style",
                                       "time-style",       "boolean-style",
                                       "text-style",       NULL };

  return g_strv_contains (names, name);
}

static gint64
get_count (LgAttributes attributes, const char *name)
{
  return MIN (lg_xml_parse_index (lg_attributes_get (attributes, name)), MAX_CODE_SIZE / 4);
}

static void
add_digits (LgOdsStyles *styles, LgAttributes attributes)
{
  gint64 n_whole = get_count (attributes, "min-integer-digits");
  gint64 n_decimals = get_count (attributes, "min-decimal-places");

  if (n_decimals < 0)
    n_decimals = get_count (attributes, "decimal-places");
  styles->digits_start = styles->code->len;
  if (n_whole <= 0)
    g_string_append_c (styles->code, '#');
  for (; n_whole > 0; n_whole--)
    g_string_append_c (styles->code, '0');
  if (n_decimals > 0)
    g_string_append_c (styles->code, '.');
  for (; n_decimals > 0; n_decimals--)
    g_string_append_c (styles->code, '0');
  if (get_count (attributes, "display-factor") > 1)
    g_string_append_c (styles->code, ',');
}

static void
add_section (LgOdsStyles *styles, LgAttributes attributes)
{
  g_autofree char *condition = lg_attributes_dup (attributes, "condition");
  g_autofree char *name = lg_attributes_dup (attributes, "apply-style-name");
  const char *code = name != NULL ? g_hash_table_lookup (styles->codes, name) : NULL;

  if (code == NULL || condition == NULL || !g_str_has_prefix (condition, "value()"))
    return;
  g_string_append_printf (styles->conditional, "[%s]%s;", condition + strlen ("value()"), code);
}

static void
start_in_number_style (LgOdsStyles *styles, LgXml *xml, const char *name, LgAttributes attributes)
{
  static const char *const signs[][2] = {
    { "day", "d" },
    { "month", "d" },
    { "year", "d" },
    { "day-of-week", "d" },
    { "quarter", "d" },
    { "week-of-year", "d" },
    { "hours", "h" },
    { "minutes", "h" },
    { "seconds", "h" },
    { "fraction", "?" },
    { "scientific-number", "0e+0" },
    { "boolean", BOOLEAN_CODE },
    { "text-content", "@" },
  };

  if (styles->code->len + styles->conditional->len > MAX_CODE_SIZE)
    return;
  if (g_str_equal (name, "number"))
    add_digits (styles, attributes);
  else if (g_str_equal (name, "map"))
    add_section (styles, attributes);
  else if (g_str_equal (name, "text") || g_str_equal (name, "embedded-text"))
    {
      xml->text = g_string_truncate (styles->text, 0);
      styles->text_position = get_count (attributes, "position");
    }
  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (g_str_equal (name, signs[i][0]))
      g_string_append (styles->code, styles->is_elapsed ? "[h]" : signs[i][1]);
}

static void
remember (GHashTable *table, const char *name, char *value)
{
  if (value != NULL)
    g_hash_table_insert (table, g_strdup (name), value);
}

void
lg_ods_styles_start (LgOdsStyles *styles, LgXml *xml, const char *name, LgAttributes attributes)
{
  if (styles->number_name != NULL)
    start_in_number_style (styles, xml, name, attributes);
  else if (is_number_style (name))
    {
      styles->number_name = lg_attributes_dup (attributes, "name");
      styles->is_elapsed = lg_attribute_is (attributes, "truncate-on-overflow", "false");
      styles->digits_start = 0;
      g_string_assign (styles->code, g_str_equal (name, "percentage-style") ? "%" : "");
      g_string_truncate (styles->conditional, 0);
    }
  else if (g_str_equal (name, "style"))
    {
      g_free (styles->style_name);
      styles->style_name = lg_attributes_dup (attributes, "name");
      if (styles->style_name == NULL || !lg_attribute_is (attributes, "family", "table-cell"))
        return;
      remember (styles->data_styles, styles->style_name,
                lg_attributes_dup (attributes, "data-style-name"));
      remember (styles->parents, styles->style_name,
                lg_attributes_dup (attributes, "parent-style-name"));
    }
  else if (g_str_equal (name, "table-properties") && styles->style_name != NULL
           && lg_attribute_is (attributes, "display", "false"))
    g_hash_table_add (styles->hidden, g_strdup (styles->style_name));
}

/* Returns: where text goes that has @n_digits of the whole number after it. */
static gsize
find_text_place (const LgOdsStyles *styles, gint64 n_digits)
{
  const char *start = styles->code->str + styles->digits_start;
  const char *p = start;

  while (*p != '\0' && *p != '.' && *p != ',')
    p += *p == '"' ? strcspn (p + 1, "\"") + 1 + (strchr (p + 1, '"') != NULL) : 1;
  for (gboolean in_text = FALSE; p > start && n_digits > 0; p--)
    {
      in_text ^= p[-1] == '"';
      n_digits -= !in_text && p[-1] != '"';
    }
  return p - styles->code->str;
}

static void
end_text (LgOdsStyles *styles, gboolean is_embedded)
{
  g_autofree char *quoted =
      g_strdup_printf ("\"%s\"", g_strdelimit (styles->text->str, "\"", '\''));

  g_string_insert (styles->code,
                   is_embedded ? (gssize) find_text_place (styles, styles->text_position) : -1,
                   quoted);
}

void
lg_ods_styles_end (LgOdsStyles *styles, LgXml *xml, const char *name)
{
  if (xml->text != NULL && styles->text->len <= MAX_CODE_SIZE)
    end_text (styles, g_str_equal (name, "embedded-text"));
  xml->text = NULL;
  if (styles->number_name == NULL || !is_number_style (name))
    return;

  /* With conditions, a style for text is only the last section. */
  if (g_str_equal (name, "text-style"))
    g_string_assign (styles->code, styles->conditional->len > 0 ? "@" : "General");
  g_hash_table_insert (styles->codes, g_steal_pointer (&styles->number_name),
                       g_strconcat (styles->conditional->str, styles->code->str, NULL));
}

static LgOdsStyle *
style_new (const LgOdsStyles *styles, const char *name)
{
  LgOdsStyle *style = g_new0 (LgOdsStyle, 1);
  const char *data_style = NULL, *code;

  for (guint i = 0; i < MAX_PARENTS && name != NULL && data_style == NULL; i++)
    {
      data_style = g_hash_table_lookup (styles->data_styles, name);
      name = g_hash_table_lookup (styles->parents, name);
    }
  code = data_style != NULL ? g_hash_table_lookup (styles->codes, data_style) : NULL;
  style->is_boolean = g_strcmp0 (code, BOOLEAN_CODE) == 0;
  style->has_words = code != NULL && strchr (code, '"') != NULL;
  style->format = code != NULL ? lg_number_format_new (code) : NULL;
  return style;
}

const LgOdsStyle *
lg_ods_styles_find (LgOdsStyles *styles, LgAttributes attributes, const char *attribute)
{
  static const LgOdsStyle unknown;
  g_autofree char *name = lg_attributes_dup (attributes, attribute);
  LgOdsStyle *style = name != NULL ? g_hash_table_lookup (styles->found, name) : NULL;

  if (name == NULL || style != NULL)
    return style;
  if (!g_hash_table_contains (styles->data_styles, name)
      && !g_hash_table_contains (styles->parents, name))
    return &unknown;
  style = style_new (styles, name);
  g_hash_table_insert (styles->found, g_steal_pointer (&name), style);
  return style;
}

gboolean
lg_ods_styles_hide_sheet (const LgOdsStyles *styles, LgAttributes attributes)
{
  g_autofree char *name = lg_attributes_dup (attributes, "style-name");

  return name != NULL && g_hash_table_contains (styles->hidden, name);
}
