/* The value of one cell of an OpenDocument spreadsheet. */
#include "read/workbook/lg-ods-private.h"

#define HOURS_PER_DAY 24

/* LibreOffice writes larger whole numbers with 15 digits. */
#define MAX_EXACT 9e15

/* LibreOffice calls an error a string, and gives its true type in a second attribute. */
static LgCell
get_type_name (LgAttributes attributes)
{
  LgCell name = LG_CELL_NULL;

  for (int i = 0; i < attributes.count; i++)
    {
      LgCell other =
          lg_attributes_get ((LgAttributes){ 1, attributes.fields + 5 * i }, "value-type");

      if (other.len > 0 && (name.text == NULL || other.text[0] == 'e'))
        name = other;
    }
  return name;
}

void
lg_ods_cell_start (LgOdsCell *cell, LgAttributes attributes)
{
  static const struct
  {
    char initial;
    LgOdsType type;
    const char *attribute;
  } types[] = {
    { 's', LG_ODS_TEXT, "string-value" },     { 'f', LG_ODS_NUMBER, "value" },
    { 'p', LG_ODS_NUMBER, "value" },          { 'c', LG_ODS_NUMBER, "value" },
    { 'd', LG_ODS_DATE, "date-value" },       { 't', LG_ODS_TIME, "time-value" },
    { 'b', LG_ODS_BOOLEAN, "boolean-value" }, { 'e', LG_ODS_ERROR, "string-value" },
  };
  LgCell name = get_type_name (attributes);

  cell->type = LG_ODS_UNTYPED;
  cell->has_formula = lg_attributes_get (attributes, "formula").text != NULL;
  cell->n_paragraphs = 0;
  g_string_truncate (cell->value, 0);
  g_string_truncate (cell->shown, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (types) && name.len > 0; i++)
    if (types[i].initial == name.text[0])
      {
        cell->type = types[i].type;
        lg_attributes_append (attributes, types[i].attribute, cell->value);
        break;
      }

  /* LibreOffice makes formulas of Excel's booleans. */
  if (cell->has_formula && cell->value->len > 0
      && (lg_attribute_is (attributes, "formula", "of:=TRUE()")
          || lg_attribute_is (attributes, "formula", "of:=FALSE()")))
    {
      cell->type = LG_ODS_BOOLEAN;
      cell->has_formula = FALSE;
    }
}

/* Older programs save an error as 0 or as no text, so that only what is shown tells. */
static gboolean
shows_error (const LgOdsCell *cell)
{
  const char *shown = cell->shown->str;

  return cell->has_formula
         && (cell->value->len == 0
             || (cell->type == LG_ODS_NUMBER && g_str_equal (cell->value->str, "0")))
         && ((shown[0] == '#' && g_ascii_isupper (shown[1])) || g_str_has_prefix (shown, "Err:"));
}

/* LibreOffice saves a formula's truth as 0 or 1, and shows it as a word of the user's language. */
static gboolean
shows_truth (const LgOdsCell *cell)
{
  const char *p = cell->shown->str;

  if (cell->value->len != 1 || strchr ("01", cell->value->str[0]) == NULL)
    return FALSE;
  if (g_str_equal (p, cell->value->str[0] == '1' ? "TRUE" : "FALSE"))
    return TRUE;
  if (cell->style != NULL && (cell->style->is_boolean || cell->style->has_words))
    return cell->style->is_boolean;
  while (g_unichar_isalpha (g_utf8_get_char (p)))
    p = g_utf8_next_char (p);
  return cell->has_formula && *p == '\0' && cell->shown->len > 0;
}

static void
set_days (GString *text, double days)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_assign (text, g_ascii_dtostr (number, sizeof number, days));
}

/* Excel takes 1900 for a leap year, so LibreOffice shows its first two months a day early. */
static void
spell_early_date (GString *text)
{
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  g_autoptr (GDateTime) zero = g_date_time_new_utc (1899, 12, 30, 0, 0, 0);
  g_autofree char *iso = g_strconcat (text->str, strchr (text->str, 'T') ? "" : "T00:00:00", NULL);
  g_autoptr (GDateTime) date = g_date_time_new_from_iso8601 (iso, utc);

  if (date == NULL)
    return;
  set_days (text, (double) g_date_time_difference (date, zero) / G_TIME_SPAN_DAY);
  lg_workbook_spell_days (text, LG_NUMBER_DATE, FALSE);
}

/* A moment that is shown as a time of day is saved as all the hours since day 0. */
static void
spell_time (GString *text, const LgNumberFormat *format, gboolean is_1904)
{
  char *rest;
  double hours;

  lg_workbook_spell_iso (text, LG_NUMBER_TIME);
  hours = g_ascii_strtod (text->str, &rest);
  if (hours < HOURS_PER_DAY || strlen (rest) < strlen (":00:00")
      || lg_number_format_get_section (format, "1")->kind != LG_NUMBER_TIME)
    return;
  hours += g_ascii_strtod (rest + 1, NULL) / 60 + g_ascii_strtod (rest + 4, NULL) / 3600;
  set_days (text, hours / HOURS_PER_DAY);
  lg_workbook_spell_days (text, LG_NUMBER_TIME, is_1904);
}

guint8
lg_ods_cell_spell (LgOdsCell *cell, gboolean is_1904, gboolean is_excels)
{
  const LgNumberFormat *format = cell->style != NULL ? cell->style->format : NULL;
  GString *text = cell->value;

  if (cell->type == LG_ODS_ERROR || shows_error (cell))
    {
      if (cell->shown->len > 0 || text->len == 0)
        g_string_assign (text, cell->shown->len > 0 ? cell->shown->str : "#VALUE!");
      return LG_CELL_ERROR;
    }
  if (text->len == 0)
    {
      g_string_append_len (text, cell->shown->str, (gssize) cell->shown->len);
      return 0;
    }
  if (is_excels && cell->type == LG_ODS_NUMBER
      && ABS (g_ascii_strtod (text->str, NULL)) > MAX_EXACT)
    {
      g_string_assign (text, LG_ROUNDED);
      return LG_CELL_ERROR;
    }
  if (cell->type == LG_ODS_BOOLEAN || (cell->type == LG_ODS_NUMBER && shows_truth (cell)))
    g_string_assign (text, strchr ("0fF", text->str[0]) != NULL ? "false" : "true");
  else if (cell->type == LG_ODS_NUMBER)
    return lg_workbook_spell_number (text, format, is_1904);
  else if (cell->type == LG_ODS_TIME)
    spell_time (text, format, is_1904);
  else if (cell->type != LG_ODS_DATE)
    return 0;
  else if (is_excels && !is_1904 && strcmp (text->str, "1899-12-30") >= 0
           && strcmp (text->str, "1900-03") < 0)
    spell_early_date (text);
  else
    lg_workbook_spell_iso (text, LG_NUMBER_DATE);
  return LG_CELL_NATIVE;
}
