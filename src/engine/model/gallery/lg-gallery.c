#include "model/gallery/lg-gallery-private.h"

#include <glib/gi18n-lib.h>

#include "model/kinds/lg-value-rules.h"
#include "model/lg-model-private.h"
#include "value/lg-variants.h"

/* Its texts are marked with N_(). */
typedef struct
{
  const char *id;
  LgCategory category;
  const char *title;
  const char *example;
  const char *words;
  guint types;       /* that it can test; 0 for all */
  const char *names; /* of the columns that it suits */
  LgReadyForm form;
} Entry;

#define TEXT (1U << LG_TYPE_TEXT)
#define CODES (TEXT | LG_NUMBER_TYPES)
#define MOMENTS (LG_DATED_TYPES | 1U << LG_TYPE_TIME)
#define CONSTRAINT LG_CATEGORY_CONSTRAINT
#define RULE LG_CATEGORY_RULE
#define CHECK LG_CATEGORY_CHECK
#define GUARD LG_CATEGORY_GUARD

/* The everyday ones come first. The standards follow `listed`. */
static const Entry entries[] = {
  { "required", CONSTRAINT, N_ ("Required"), N_ ("Every row has a name"),
    N_ ("mandatory not empty blank missing null") },
  { "unique", CONSTRAINT, N_ ("Unique"),
    N_ ("No invoice number comes twice, in this load or an earlier one"),
    N_ ("duplicate distinct repeat once") },
  { "lookup", CONSTRAINT, N_ ("One of a list"), N_ ("The status is open, shipped or cancelled"),
    N_ ("allowed values lookup codes choice"), 0, "status|state|type|category|kind|tier" },
  { "range", RULE, N_ ("Range"), N_ ("A score is from 0 to 100, or a date is not in the future"),
    N_ ("between minimum maximum limit positive negative greater less past today"),
    LG_NUMBER_TYPES | MOMENTS },
  { "length", RULE, N_ ("Length"), N_ ("A description has at most 40 characters"),
    N_ ("long short size maximum minimum"), TEXT | 1U << LG_TYPE_INTEGER },
  { "required_when", RULE, N_ ("Required when…"), N_ ("A shipped order has a shipping date"),
    N_ ("conditional mandatory if depends empty"), .form = LG_READY_REQUIRED_WHEN },
  { "date_order", RULE, N_ ("One date before another"), N_ ("The start is not after the end"),
    N_ ("order sequence earlier later period time"), MOMENTS, LG_WORDS_EARLIER,
    LG_READY_DATE_ORDER },
  { "formula", RULE, N_ ("Formula"), N_ ("The amount equals quantity × price, within 0.01"),
    N_ ("calculation arithmetic multiply times plus add sum"), LG_NUMBER_TYPES, LG_WORDS_AMOUNT },
  { "control_total", CHECK, N_ ("Control total"),
    N_ ("The amounts add up to the supplier’s figure"),
    N_ ("sum count mean average reconcile batch trailer"), LG_NUMBER_TYPES, LG_WORDS_AMOUNT },
  { "unique_in_group", CHECK, N_ ("Unique within a group"),
    N_ ("No line number comes twice in one order"), N_ ("duplicate repeat per each combination"), 0,
    "line|position|pos|seq|sequence", LG_READY_UNIQUE_IN_GROUP },
  { "near_duplicates", CHECK, N_ ("No near duplicates"),
    N_ ("“Harbour Lighting Ltd” and “HARBOUR LIGHTING LIMITED” are one vendor"),
    N_ ("similar fuzzy typo names spelling customer supplier"), TEXT,
    "vendor|supplier|company|customer_name|name|payee|firma|lieferant" },
  { "other_sheet", RULE, N_ ("In another sheet"),
    N_ ("Each order’s customer is on the workbook’s Customers sheet"),
    N_ ("exists listed vlookup match tab column"), .form = LG_READY_OTHER_SHEET },
  { "listed", RULE, N_ ("In another file"), N_ ("Each product code is in products.csv"),
    N_ ("exists listed vlookup match master column") },
  { "reference", CONSTRAINT, N_ ("In another table"),
    N_ ("Each order’s customer is in this project’s table of customers"),
    N_ ("exists reference foreign key parent") },
  { "type", CONSTRAINT, N_ ("A number, a date or another type"),
    N_ ("The quantity is a whole number"), N_ ("integer decimal numeric boolean time valid") },
  { "digits", RULE, N_ ("Digits"), N_ ("A price has at most 2 decimals"),
    N_ ("precision scale places point cents"), LG_NUMBER_TYPES },
  { "balance", CHECK, N_ ("Total of each group"), N_ ("Each journal’s lines add up to zero"),
    N_ ("balance subtotal sum count per"), LG_NUMBER_TYPES },
  { "not_empty", RULE, N_ ("Not empty"),
    N_ ("Warn, with your own message, of a missing phone number"), N_ ("required blank null") },
  { "row", RULE, N_ ("Condition"), N_ ("A retired member is over 60, or has a note"),
    N_ ("if and or combine compare contains starts ends") },
  { "pattern", RULE, N_ ("Pattern"), N_ ("A product code is like AB-1234"),
    N_ ("regular expression regex format mask") },
  { "no_duplicates", CHECK, N_ ("No duplicates"),
    N_ ("No two rows of the file have the same name and date"),
    N_ ("unique repeat combination twice") },
  { "columns_exist", RULE, N_ ("Columns must be there"), N_ ("The file has a price column"),
    N_ ("header missing exist present") },
  { "fresh", CHECK, N_ ("Fresh"), N_ ("The latest update is from today"),
    N_ ("stale old recent current"), LG_DATED_TYPES, "updated|modified|loaded" },
  { "timestamps", CHECK, N_ ("Sound timestamps"), N_ ("No row was updated before it was created"),
    N_ ("future audit"), LG_DATED_TYPES },
  { "null_increase", CHECK, N_ ("No more empty cells"),
    N_ ("No more email addresses are missing than last time"),
    N_ ("blank null completeness previous") },
  { "row_count", CHECK, N_ ("About as many rows as last time"),
    N_ ("The file has at least 75 in 100 of its usual rows"),
    N_ ("count truncated volume previous") },
  { "columns_kept", CHECK, N_ ("The same columns as last time"),
    N_ ("No column has gone since the last file"), N_ ("header dropped missing previous") },
  { "has_rows", CHECK, N_ ("The file has rows"), N_ ("A file with only its headers is stopped"),
    N_ ("empty nothing") },
  { "changes", GUARD, N_ ("Few values may change"),
    N_ ("Stop a load that changes many bank accounts"),
    N_ ("guard overwrite update protect stored") },
  { "cleared", GUARD, N_ ("Few values may be emptied"), N_ ("Stop a load that wipes many surnames"),
    N_ ("guard clear erase blank protect stored") },
  { "deleted", GUARD, N_ ("Few rows may be deleted"),
    N_ ("Stop a load that removes more than 10 rows"), N_ ("guard delete protect stored") },
  { "guard", GUARD, N_ ("Another change to guard against"),
    N_ ("Stop a load that turns many members inactive"), N_ ("status transition protect stored") },
  { "sql", RULE, N_ ("SQL"), N_ ("No amount is above ten times the average"),
    N_ ("query where custom") },
};

/* Words to search by, and the names of columns. */
static const char *const about_standards[LG_N_STANDARDS][2] = {
  [LG_STANDARD_EMAIL] = { N_ ("e-mail"), "e?_?mail" },
  [LG_STANDARD_URL] = { N_ ("link website"), "url|website|web|link|homepage" },
  [LG_STANDARD_UUID] = { N_ ("guid identifier"), "uuid|guid" },
  [LG_STANDARD_IP] = { N_ ("ipv4 ipv6 network"), "ip" },
  [LG_STANDARD_IBAN] = { N_ ("check digits sepa"), "iban" },
  [LG_STANDARD_BIC] = { N_ ("swift"), "bic|swift" },
  [LG_STANDARD_CARD] = { N_ ("credit debit luhn"), "card|pan" },
  [LG_STANDARD_NPI] = { N_ ("check digit"), "npi" },
  [LG_STANDARD_GTIN] = { N_ ("product article"), "gtin|ean|upc|barcode" },
  [LG_STANDARD_ISBN] = { N_ ("check digit"), "isbn" },
  [LG_STANDARD_COUNTRY] = { N_ ("iso 3166"), LG_WORDS_COUNTRY },
  [LG_STANDARD_COUNTRY3] = { N_ ("iso 3166"), "iso3|alpha_?3" },
  [LG_STANDARD_CURRENCY] = { N_ ("iso 4217 money"), "currency|ccy|währung|waehrung" },
  [LG_STANDARD_LANGUAGE] = { N_ ("iso 639"), "language|lang|sprache" },
  [LG_STANDARD_PHONE] = { N_ ("telephone mobile fax"), "(tele)?phone|mobile|tel|telefon|fax" },
  [LG_STANDARD_POSTCODE] = { N_ ("zip postal code address country"),
                             "post_?code|postal|zip|zip_?code|plz" },
};

LgReadyForm
lg_offer_get_form (const char *id)
{
  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    if (g_strcmp0 (entries[i].id, id) == 0)
      return entries[i].form;
  return LG_READY_NONE;
}

static LgFit
find_fit (const Entry *entry, const GRegex *names, const LgColumn *column)
{
  if (entry->types != 0 && !(entry->types & 1U << column->type))
    return LG_FIT_NONE;
  if (names != NULL && lg_name_has_word (column->name, names))
    return LG_FIT_NAME;

  /* Any text could be a code, so only its name speaks for a standard. */
  return entry->types != 0 && entry->types != CODES ? LG_FIT_TYPE : LG_FIT_ANY;
}

static void
add_offer (GPtrArray *offers, const Entry *entry, const LgTable *table, const char *asked)
{
  g_autoptr (GRegex) names = entry->names != NULL ? lg_name_words_new (entry->names) : NULL;
  LgOffer *offer = g_new (LgOffer, 1);

  *offer = (LgOffer){ entry->id,          entry->category,
                      entry->form,        _ (entry->title),
                      _ (entry->example), entry->words != NULL ? _ (entry->words) : "" };
  for (guint i = 0; i < table->columns->len && offer->fit < LG_FIT_NAME; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);
      LgFit fit;

      if (asked != NULL && !g_str_equal (asked, column->name))
        continue;
      fit = find_fit (entry, names, column);
      if (fit == LG_FIT_NAME || (asked != NULL && fit > LG_FIT_NONE))
        offer->column = g_strdup (column->name);
      offer->fit = MAX (offer->fit, asked == NULL && fit == LG_FIT_TYPE ? LG_FIT_ANY : fit);
    }
  g_ptr_array_add (offers, offer);
}

static void
offer_free (gpointer data)
{
  g_free (((LgOffer *) data)->column);
  g_free (data);
}

static int
compare_fits (gconstpointer a, gconstpointer b)
{
  return (int) (*(LgOffer *const *) b)->fit - (int) (*(LgOffer *const *) a)->fit;
}

static void
add_standards (GPtrArray *offers, const LgTable *table, const char *column)
{
  for (LgStandard i = 0; i < LG_N_STANDARDS; i++)
    add_offer (offers,
               &(Entry){ lg_standards[i].name, RULE, lg_standards[i].label,
                         lg_standards[i].explanation, about_standards[i][0], CODES,
                         about_standards[i][1] },
               table, column);
}

/* So that a new kind is offered before anyone has written an entry for it. */
static void
add_other_kinds (GPtrArray *offers, const LgKind *const *kinds, LgCategory category,
                 const LgTable *table, const char *column)
{
  static const char *const under_other_ids[] = { "standard", "total", NULL };

  for (; *kinds != NULL; kinds++)
    if (lg_items_find (offers, (*kinds)->name) == NULL
        && !g_strv_contains (under_other_ids, (*kinds)->name))
      add_offer (offers,
                 &(Entry){ (*kinds)->name, category, (*kinds)->label, (*kinds)->explanation,
                           .types = (*kinds)->types },
                 table, column);
}

GPtrArray *
lg_table_list_offers (const LgTable *table, const char *column)
{
  GPtrArray *offers = g_ptr_array_new_with_free_func (offer_free);

  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    {
      add_offer (offers, &entries[i], table, column);
      if (g_str_equal (entries[i].id, "listed"))
        add_standards (offers, table, column);
    }
  add_other_kinds (offers, lg_rule_kinds, RULE, table, column);
  add_other_kinds (offers, lg_check_kinds, CHECK, table, column);
  g_ptr_array_sort (offers, compare_fits);
  return offers;
}

/* A word may be the start of one, or have an ending more: “dup” and “duplicates” find “duplicate”.
 */
static gboolean
has_words (const char *text, GStrv wanted)
{
  g_autofree char *folded = lg_variant_dup_folded (text, " ");
  g_auto (GStrv) words = g_strsplit (folded, " ", -1);

  for (; *wanted != NULL; wanted++)
    {
      gboolean is_found = strlen (*wanted) > 4 && strstr (folded, *wanted) != NULL;

      for (GStrv word = words; *word != NULL && !is_found; word++)
        is_found = g_str_has_prefix (*word, *wanted)
                   || (strlen (*word) > 3 && g_str_has_prefix (*wanted, *word)
                       && strlen (*wanted) <= strlen (*word) + 2);
      if (!is_found)
        return FALSE;
    }
  return TRUE;
}

GPtrArray *
lg_offers_search (const GPtrArray *offers, const char *query)
{
  g_autofree char *folded = lg_variant_dup_folded (query, " ");
  g_auto (GStrv) wanted = g_strsplit (folded, " ", -1);
  GPtrArray *found = g_ptr_array_new ();
  guint n_whole = 0, n_by_title = 0;

  for (guint i = 0; i < offers->len; i++)
    {
      LgOffer *offer = offers->pdata[i];
      g_autofree char *title = lg_variant_dup_folded (offer->title, " ");
      g_autofree char *all =
          g_strjoin (" ", offer->title, offer->example, offer->words,
                     _ (lg_categories[offer->category].label), offer->column, NULL);

      if (g_str_equal (title, folded))
        {
          g_ptr_array_insert (found, (int) n_whole++, offer);
          n_by_title++;
        }
      else if (has_words (offer->title, wanted))
        g_ptr_array_insert (found, (int) n_by_title++, offer);
      else if (has_words (all, wanted))
        g_ptr_array_add (found, offer);
    }
  return found;
}
