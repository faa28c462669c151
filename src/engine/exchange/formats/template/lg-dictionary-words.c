/* English and German are always known, so that a template can be read in the other language. */
#include "exchange/formats/template/lg-dictionary-private.h"

#include <glib/gi18n-lib.h>

#define MAX_WORDS_SIZE 100
#define LEAST "(min|minimum|minimal|least|lowest|smallest)"
#define MOST "(max|maximum|maximal|most|highest|largest)"
#define LENGTH "(length|len|size|characters|chars|zeichen)"

/* The words are matched in lower case and without spaces. */
static const struct
{
  const char *label;
  gboolean is_always_written;
  const char *words;
} aspects[LG_N_ASPECTS] = {
  { N_ ("Table"), TRUE, "(table|entity|dataset|tabellen?)(name)?" },
  { N_ ("Column"), TRUE,
    "(data)?(column|col|field|attribute?|variable|element|header|spalten?|feld)"
    "(name|header|heading)?" },
  { N_ ("Summary"), TRUE, "summary|zusammenfassung" },
  { N_ ("Description"), TRUE,
    "(column|field)?(description|desc|definition|meaning)|comments?|notes?|remarks?|beschreibung" },
  { N_ ("Type"), TRUE, "(data|daten|field|column|value)?type?" },
  { N_ ("Required"), TRUE,
    "(is)?(required|mandatory|req|compulsory)(field|optional)?|notnull|pflicht(feld)?" },
  { N_ ("Key"), TRUE, "(is)?(primary)?key|pk|(primär)?schlüssel" },
  { N_ ("Unique"), TRUE, "(is)?unique|eindeutig" },
  { N_ ("Allowed values"), TRUE,
    "(allowed|allowable|valid|permitted|permissible|possible|accepted|acceptable|listof)?"
    "(values|codes)|allowed|choices|options|enum|picklist|(code|value)list|(erlaubte)?werte" },
  { N_ ("List"), FALSE, "list(name)?|lookup|liste" },
  { N_ ("Lowest"), TRUE, LEAST "(value|allowed)?|lower(limit|bound)|atleast|untergrenze" },
  { N_ ("Highest"), TRUE, MOST "(value|allowed)?|upper(limit|bound)|atmost|obergrenze" },
  { N_ ("Minimum length"), FALSE, LEAST LENGTH "|mindestlänge" },
  { N_ ("Maximum length"), TRUE,
    "(" MOST "|field|column|character)?" LENGTH "|width|(höchst|maximale)?länge" },
  { N_ ("Digits before the point"), FALSE, "digitsbefore(the)?(decimal)?(point)?|vorkommastellen" },
  { N_ ("Digits after the point"), FALSE,
    "digitsafter(the)?(decimal)?(point)?|decimals|decimalplaces|scale|nachkommastellen" },
  { N_ ("Standard"), FALSE, "standard|norm" },
  { N_ ("Country"), FALSE, "country|land" },
  { N_ ("Pattern"), FALSE, "pattern|regexp?|regularexpression|muster" },
  { N_ ("Format"), FALSE, "(date|data)?format" },
  { N_ ("Equals"), FALSE, "equals|formula|calculation|formel|istgleich|gleich" },
  { N_ ("Tolerance"), FALSE, "tolerance|toleranz" },
  { N_ ("Refers to"), FALSE, "refersto|references?|foreignkey|fk|verweistauf" },
  { N_ ("Other rules"), FALSE, "(other|business|validation)?rules?|weitereregeln" },
  { NULL, FALSE, "name" },
  { NULL, FALSE,
    "(is)?(nullable|optional)|nulls?(allowed)?|allows?(nulls?|blanks?)|(may|can)be(empty|null|"
    "blank)" },
  { NULL, FALSE, "(allowed|valid|value)?range|limits|wertebereich" },
  { NULL, FALSE, "precision" },
};

static const char *const types[LG_N_TYPES] = {
  [LG_TYPE_TEXT] = "(free|long|short|n)?text|str(ing)?|n?(var)?char2?|character(varying)?|code"
                   "|alphanumeric|enum|list|picklist|category|categorical|choice|zeichenkette",
  [LG_TYPE_INTEGER] = "(big|small|tiny)?int(eger)?(2|4|8|16|32|64)?|whole(number)?|long|ganze?zahl",
  [LG_TYPE_DECIMAL] = "decimal(number)?|num(ber|eric)?|float(32|64)?|double(precision)?|real|money"
                      "|currency|amount|percent(age)?|(dezimal)?zahl",
  [LG_TYPE_BOOLEAN] = "bool(ean)?|bit|logical|flag|y(es)?(or)?no?|true(or)?false|ja(oder)?nein",
  [LG_TYPE_DATE] = "date|datum",
  [LG_TYPE_TIME] = "time(ofday)?|uhrzeit",
  [LG_TYPE_DATETIME] = "date(and)?time2?|timestamp(tz)?|datum(mit|und)uhrzeit|zeitstempel",
};

static const char *const standards[LG_N_STANDARDS] = {
  [LG_STANDARD_EMAIL] = "emailaddress|mail",
  [LG_STANDARD_URL] = "web(site|address)|link|uri",
  [LG_STANDARD_UUID] = "guid|uniqueidentifier",
  [LG_STANDARD_BIC] = "swift(code)?",
  [LG_STANDARD_CARD] = "(credit|payment)?card(number)?",
  [LG_STANDARD_GTIN] = "ean(13)?|upc|barcode",
  [LG_STANDARD_COUNTRY] = "(iso)?countrycode|iso31661?(alpha2)?",
  [LG_STANDARD_COUNTRY3] = "iso31661?alpha3",
  [LG_STANDARD_CURRENCY] = "(iso)?currencycode|iso4217",
  [LG_STANDARD_LANGUAGE] = "(iso)?languagecode|iso6391?",
  [LG_STANDARD_PHONE] = "(tele)?phone(number)?|e164",
  [LG_STANDARD_POSTCODE] = "postalcode|zip(code)?|plz",
};

static const struct
{
  const char *literal;
  const char *label;
  const char *words;
} clocks[] = {
  { "${Now.DateUtc}", N_ ("today"), "today|heute" },
  { "${Yesterday.DateUtc}", N_ ("yesterday"), "yesterday|gestern" },
  { "${Now.TimeUtc}", N_ ("now"), "now|jetzt" },
};

const char *
lg_aspect_get_label (LgAspect aspect)
{
  return _ (aspects[aspect].label);
}

gboolean
lg_aspect_is_always_written (LgAspect aspect)
{
  return aspects[aspect].is_always_written;
}

/* “Required (Y/N)?” becomes “required”. */
static char *
dup_bare (const char *text)
{
  GString *bare = g_string_new (NULL);
  gboolean is_aside = FALSE;

  for (const char *p = text; *p != '\0' && bare->len < MAX_WORDS_SIZE; p = g_utf8_next_char (p))
    if (*p == '(' || *p == ')')
      is_aside = *p == '(';
    else if (!is_aside && g_unichar_isalnum (g_utf8_get_char (p)))
      g_string_append_unichar (bare, g_unichar_tolower (g_utf8_get_char (p)));
  return g_string_free (bare, FALSE);
}

gboolean
lg_words_match (const char *text, const char *alternatives)
{
  g_autofree char *bare = dup_bare (text);
  g_autofree char *pattern = g_strconcat ("^(", alternatives, ")$", NULL);

  return *bare != '\0' && g_regex_match_simple (pattern, bare, 0, 0);
}

/* @label is translated; it and @words are nullable. */
static gboolean
says (const char *text, const char *label, const char *words)
{
  g_autofree char *bare = dup_bare (text);
  g_autofree char *bare_label = label != NULL ? dup_bare (label) : NULL;

  return g_strcmp0 (bare, bare_label) == 0 || (words != NULL && lg_words_match (text, words));
}

int
lg_words_find_aspect (const char *text)
{
  for (int i = 0; i < LG_N_ASPECTS && *text != '\0'; i++)
    if (says (text, aspects[i].label != NULL ? _ (aspects[i].label) : NULL, aspects[i].words))
      return i;
  return -1;
}

int
lg_words_find_type (const char *text)
{
  for (int i = 0; i < LG_N_TYPES; i++)
    if (says (text, lg_type_get_label (i), types[i]))
      return i;
  return -1;
}

int
lg_words_find_standard (const char *text)
{
  for (int i = 0; i < LG_N_STANDARDS; i++)
    if (says (text, lg_standards[i].name, standards[i]) || says (text, lg_standards[i].label, NULL)
        || says (text, _ (lg_standards[i].label), NULL))
      return i;
  return -1;
}

int
lg_words_find_answer (const char *text, LgAspect aspect)
{
  gboolean is_opposite = aspect == LG_ASPECT_NULLABLE;

  if (g_strv_contains ((const char *[]){ "✓", "✔", "*", NULL }, text)
      || says (text, _ ("yes"), "y|yes|x|true|t|1|j|ja|wahr"))
    return 1;
  if (*text == '\0' || says (text, _ ("no"), "n|no|false|f|0|nein|falsch"))
    return 0;
  if (aspect == LG_ASPECT_KEY)
    return lg_words_match (text, "pk|pri|primary(key)?|key") ? 1 : -1;
  if (aspect == LG_ASPECT_UNIQUE)
    return lg_words_match (text, "unique") ? 1 : -1;
  if (lg_words_match (text, "required|mandatory|m|r|notnull|always|pflicht(feld)?"))
    return !is_opposite;
  return lg_words_match (text, "optional|o|null(able)?|notrequired") ? is_opposite : -1;
}

const char *
lg_words_from_literal (const char *literal)
{
  for (gsize i = 0; i < G_N_ELEMENTS (clocks); i++)
    if (g_str_equal (literal, clocks[i].literal))
      return _ (clocks[i].label);
  return literal;
}

const char *
lg_words_to_literal (const char *text)
{
  for (gsize i = 0; i < G_N_ELEMENTS (clocks); i++)
    if (says (text, _ (clocks[i].label), clocks[i].words))
      return clocks[i].literal;
  return text;
}

char *
lg_words_dup_format (const char *text)
{
  static const char *const parts[][2] = {
    { "yyyy", "%Y" }, { "jjjj", "%Y" }, { "yy", "%y" }, { "mmm", "%b" }, { "mon", "%b" },
    { "mm", "%m" },   { "mi", "%M" },   { "dd", "%d" }, { "tt", "%d" },  { "hh24", "%H" },
    { "hh", "%H" },   { "ss", "%S" },   { "m", "%m" },  { "d", "%d" },   { "t", "T" },
  };
  g_autoptr (GString) format = g_string_new (NULL);

  if (strchr (text, '%') != NULL)
    return g_strdup (text);
  for (const char *p = text; *p != '\0';)
    {
      gsize i = 0;

      while (i < G_N_ELEMENTS (parts)
             && g_ascii_strncasecmp (p, parts[i][0], strlen (parts[i][0])) != 0)
        i++;
      if (i == G_N_ELEMENTS (parts) && g_ascii_isalnum (*p))
        return NULL;
      if (i == G_N_ELEMENTS (parts))
        {
          g_string_append_c (format, *p++);
          continue;
        }
      g_string_append (format, g_str_equal (parts[i][1], "%m") && strstr (format->str, "%H") != NULL
                                   ? "%M"
                                   : parts[i][1]);
      p += strlen (parts[i][0]);
    }
  return g_string_free (g_steal_pointer (&format), FALSE);
}
