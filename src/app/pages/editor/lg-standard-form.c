/* A standard, and for a postcode or a phone number its country. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "model/kinds/lg-value-rules.h"
#include "pages/editor/lg-item-forms.h"

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate (*(char *const *) a, *(char *const *) b);
}

static void
on_country_selected (GtkWidget *row, GParamSpec *pspec, LgLimit *limit)
{
  const char *name = *(char **) g_object_get_data (G_OBJECT (row), "chosen");
  const LgCountry *country = lg_country_find (lg_cell_from_string (name));

  lg_set_text (&limit->literal, country != NULL ? country->code : name);
  lg_form_changed (row, NULL);
}

static void
chosen_free (gpointer data)
{
  g_free (*(char **) data);
  g_free (data);
}

/* The rule keeps the country's code, and the list shows its name. */
static void
add_countries (LgForm *form, LgStandardRule *rule)
{
  gboolean is_postcode = rule->standard == LG_STANDARD_POSTCODE;
  const LgCountry *own = lg_country_find (lg_cell_from_string (rule->country.literal));
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  char **chosen = g_new (char *, 1);
  GtkWidget *row;

  *chosen = g_strdup (own != NULL ? own->name : rule->country.literal);
  for (const LgCountry *country = lg_countries; country->name != NULL; country++)
    if (!is_postcode || lg_country_has_known_postcodes (country))
      g_ptr_array_add (names, (gpointer) country->name);
  g_ptr_array_sort (names, compare_names);
  row = lg_form_add_name (form, _ ("Country"), names, is_postcode ? _ ("Choose…") : _ ("Any"),
                          chosen);
  g_object_set_data_full (G_OBJECT (row), "chosen", chosen, chosen_free);
  g_signal_connect (row, "notify::selected", G_CALLBACK (on_country_selected), &rule->country);
}

/* What the form no longer shows must not stay in the rule. */
static void
settle (GtkWidget *row, GParamSpec *pspec, LgStandardRule *rule)
{
  if (!lg_standard_takes_country (rule->standard))
    g_clear_pointer (&rule->country.column, g_free);
  else if (rule->country.column == NULL || rule->country.literal == NULL)
    return;
  g_clear_pointer (&rule->country.literal, g_free);
  lg_form_changed (row, NULL);
}

void
lg_build_standard_form (LgForm *form, gpointer data)
{
  const LgItemDraft *draft = data;
  LgStandardRule *rule = LG_STANDARD_RULE (draft->item.rule);
  GtkWidget *row = lg_form_add_choice (form, _ ("Must Be"), lg_standards, 0, &rule->standard);

  g_signal_connect (lg_form_reshapes (row), "notify::selected", G_CALLBACK (settle), rule);
  if (!lg_standard_takes_country (rule->standard))
    return;
  row = lg_form_add_column (form, _ ("Country Column"), draft->table, 0,
                            _ ("None: one for all rows"), &rule->country.column);
  g_signal_connect (lg_form_reshapes (row), "notify::selected", G_CALLBACK (settle), rule);
  if (rule->country.column == NULL)
    add_countries (form, rule);
  else
    lg_form_add_note (form,
                      _ ("A row whose country is empty or not known is reported as not checked."));
}
