/* The settings and the wording of each kind of fix. What each does is in lg-fixer.c. */
#include "model/fixes/lg-fix.h"

#include <glib/gi18n-lib.h>

#include "model/validation/lg-validation-private.h"
#include "value/lg-shortened.h"

#define FIX(member) offsetof (LgFix, member)
#define MAX_SHOWN 60
#define N_VALUES_NAMED 4
#define MAX_WIDTH 100

static char *
dup_quoted (const char *text)
{
  g_autofree char *shown = text != NULL && *text != '\0' ? lg_dup_shown (text, MAX_SHOWN) : NULL;

  return shown != NULL ? g_strdup_printf (_ ("“%s”"), shown) : g_strdup (_ ("an empty cell"));
}

static char *
describe_value (gconstpointer item)
{
  const LgFix *fix = item;
  g_autoptr (GPtrArray) quoted = lg_names_new ();
  g_autofree char *to = dup_quoted (fix->to);
  g_autofree char *from = NULL;

  for (guint i = 0; i < fix->values->len && i <= N_VALUES_NAMED; i++)
    g_ptr_array_add (quoted, dup_quoted (fix->values->pdata[i]));
  from = lg_names_join (quoted, N_VALUES_NAMED);
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s becomes %s", "%s become %s", fix->values->len), from, to);
}

static const LgField value_fields[] = {
  { "from", &lg_codec_scalars, FIX (values), .flags = LG_FIELD_NEEDED, .label = N_ ("Find") },
  { "to", &lg_codec_scalar, FIX (to), .label = N_ ("Replace With") },
  { NULL },
};

const LgKind lg_value_fix = {
  "value",    N_ ("Replace a Value"), N_ ("Whole cells become another value."),
  "FixValue", .fields = value_fields, .describe = describe_value,
};

static char *
describe_replace (gconstpointer item)
{
  const LgFix *fix = item;
  g_autofree char *part = dup_quoted (fix->part);
  g_autofree char *to = dup_quoted (fix->to);

  if (fix->to == NULL || *fix->to == '\0')
    return g_strdup_printf (_ ("%s is taken out of the text"), part);
  return g_strdup_printf (_ ("%s within the text becomes %s"), part, to);
}

static gboolean
validate_replace (gconstpointer item, const LgTable *table, GError **error)
{
  return *((const LgFix *) item)->part != '\0' || lg_refuse_missing (error, "from");
}

static const LgField replace_fields[] = {
  { "from", &lg_codec_scalar, FIX (part), .flags = LG_FIELD_NEEDED, .label = N_ ("Find") },
  { "to", &lg_codec_scalar, FIX (to), .label = N_ ("Replace With") },
  { NULL },
};

const LgKind lg_replace_fix = {
  "replace",
  N_ ("Find and Replace"),
  N_ ("Changes text wherever it stands in a cell. Capitals count."),
  "FixReplace",
  .fields = replace_fields,
  .validate = validate_replace,
  .describe = describe_replace,
};

const LgChoice lg_letter_cases[] = {
  { "upper", N_ ("CAPITALS") },
  { "lower", N_ ("small letters") },
  { "title", N_ ("A Capital For Each Word") },
  { NULL },
};

static char *
describe_case (gconstpointer item)
{
  static const char *const wordings[] = {
    [LG_LETTERS_UPPER] = N_ ("text is put in capitals"),
    [LG_LETTERS_LOWER] = N_ ("text is put in small letters"),
    [LG_LETTERS_TITLE] = N_ ("only the first letter of each word is a capital"),
  };

  return g_strdup (_ (wordings[((const LgFix *) item)->letters]));
}

static const LgField case_fields[] = {
  { "to", &lg_codec_choice, FIX (letters), lg_letter_cases, .label = N_ ("Change To") },
  { NULL },
};

const LgKind lg_case_fix = {
  "case",    N_ ("Change Case"),    N_ ("Puts text in capitals or small letters."),
  "FixCase", .fields = case_fields, .describe = describe_case,
};

static char *
describe_pad (gconstpointer item)
{
  int width = (int) ((const LgFix *) item)->width;

  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "numbers are padded with zeros to %d digit",
                                       "numbers are padded with zeros to %d digits",
                                       (gulong) width),
                          width);
}

static gboolean
validate_pad (gconstpointer item, const LgTable *table, GError **error)
{
  return ((const LgFix *) item)->width <= MAX_WIDTH
         || lg_refuse_key (error, "width", _ ("It can be at most %d."), MAX_WIDTH);
}

static const LgField pad_fields[] = {
  { "width", &lg_codec_count, FIX (width), .flags = LG_FIELD_NEEDED, .label = N_ ("Digits") },
  { NULL },
};

const LgKind lg_pad_fix = {
  "pad",
  N_ ("Pad with Zeros"),
  N_ ("Gives back the zeros that a spreadsheet has dropped, so that 417 becomes 00417."),
  "FixPad",
  .fields = pad_fields,
  .validate = validate_pad,
  .describe = describe_pad,
};

static char *
describe_repair (gconstpointer item)
{
  return g_strdup (_ ("garbled accents are repaired"));
}

const LgKind lg_repair_fix = {
  "repair",
  N_ ("Repair Garbled Accents"),
  N_ ("Repairs text that was once read in the wrong encoding, so that CafÃ© becomes Café."),
  "FixRepair",
  .describe = describe_repair,
};

static char *
describe_fill (gconstpointer item)
{
  g_autofree char *to = dup_quoted (((const LgFix *) item)->to);

  return g_strdup_printf (_ ("empty cells are filled with %s"), to);
}

static gboolean
validate_fill (gconstpointer item, const LgTable *table, GError **error)
{
  return *((const LgFix *) item)->to != '\0' || lg_refuse_missing (error, "to");
}

static const LgField fill_fields[] = {
  { "to", &lg_codec_scalar, FIX (to), .flags = LG_FIELD_NEEDED, .title = N_ ("Fill With") },
  { NULL },
};

const LgKind lg_fill_fix = {
  "fill",
  N_ ("Fill Empty Cells"),
  N_ ("Gives each empty cell the same value."),
  "FixFill",
  .fields = fill_fields,
  .validate = validate_fill,
  .describe = describe_fill,
};

const LgKind *const lg_fix_kinds[] = {
  &lg_value_fix, &lg_replace_fix, &lg_case_fix, &lg_pad_fix, &lg_repair_fix, &lg_fill_fix, NULL,
};
