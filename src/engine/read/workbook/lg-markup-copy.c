/* Left to itself, LibreOffice makes 417 of an HTML cell's 00417, fetches pictures, and drops the
 * booleans and errors of Excel's XML. So it is given a copy with other tags. */
#include "read/workbook/lg-libreoffice-private.h"

#include <glib/gi18n-lib.h>

#include "read/lg-archive-private.h"

#define MAX_SIZE (256u << 20)
#define HEAD_SIZE 4096
#define MAX_ROWS 1000000 /* LibreOffice drops those past 1,048,576, titles among them */
#define BOM "\xEF\xBB\xBF"
#define FLAGS (G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_DOTALL | G_REGEX_OPTIMIZE)

#define HTML_PIECE                                                                                 \
  "<!--.*?(?:-->|\\z)|<(script|style)\\b.*?(?:</\\1\\s*>|\\z)|<[!?][^<>]*+>"                       \
  "|<(/?[a-z][\\w:-]*+)((?:[^<>=]++|=\\s*+\"[^\"<]*+\"|=\\s*+'[^'<]*+'|=)*+)>|<"
#define HTML_SPAN "\\b(?:col|row)span\\s*=\\s*[\"']?\\d{1,7}"

#define XML_NAME(name) "<(?:\\w+:)?" name "\\b"
#define XML_PIECE                                                                                  \
  XML_NAME ("Row")                                                                                 \
  "|<\\?xml\\s[^<>]*+>|(" XML_NAME ("Cell") "[^<>]*+)>\\s*+(" XML_NAME (                           \
      "Data") "[^<>]*?\\bType\\s*=\\s*[\"'])(\\w+)([^<>]*+>)([^<]*+)"
#define XML_FORMULA "\\s(?:\\w+:)?(?:Formula|ArrayRange)\\s*=\\s*(?:\"[^\"]*\"|'[^']*')"
#define SAFE_NUMBER "^-?(?:0|[1-9]\\d{0,14})(?:\\.\\d+)?(?:e-\\d+)?\\z"

typedef struct
{
  GRegex *attribute; /* HTML_SPAN or XML_FORMULA */
  GRegex *number;
  guint n_rows;
  guint n_cells;
  gboolean is_in_table; /* it has not ended since the last cell */
  GCancellable *cancellable;
} Rewriter;

static void
append_spans (const Rewriter *rewriter, const char *attributes, GString *out)
{
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (rewriter->attribute, attributes, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *span = g_match_info_fetch (match, 0);

      g_string_append_printf (out, " %.7s=%s", span, span + strcspn (span, "0123456789"));
    }
}

/* Tags lose their attributes, but for those that merge cells. Each cell is marked as text. */
static gboolean
rewrite_html (const GMatchInfo *match, GString *out, gpointer data)
{
  Rewriter *rewriter = data;
  g_autofree char *name = g_match_info_fetch (match, 2);
  int start, end;

  g_match_info_fetch_pos (match, 0, &start, &end);
  if (name == NULL || *name == '\0')
    {
      g_string_append (out, end - start == 1 ? "&lt;" : "");
      return FALSE;
    }
  g_string_append_c (out, '<');
  g_string_append (out, name);
  if (g_ascii_strcasecmp (name, "td") == 0 || g_ascii_strcasecmp (name, "th") == 0)
    {
      g_autofree char *attributes = g_match_info_fetch (match, 3);

      if (attributes != NULL && *attributes != '\0')
        append_spans (rewriter, attributes, out);
      g_string_append (out, " sdnum=\"1033;0;@\"");
      rewriter->n_cells++;
      rewriter->is_in_table = TRUE;
    }
  g_string_append_c (out, '>');
  rewriter->n_rows += g_ascii_strcasecmp (name, "tr") == 0;
  rewriter->is_in_table &= g_ascii_strcasecmp (name, "/table") != 0;
  return g_cancellable_is_cancelled (rewriter->cancellable);
}

static void
drop_ending (char *text, const char *ending)
{
  if (g_str_has_suffix (text, ending))
    text[strlen (text) - strlen (ending)] = '\0';
}

/* Returns: the text that the same cell of an .xlsx file is read as. */
static const char *
spell_value (const char *type, char *value)
{
  static const char day_zero[] = "1899-12-31T";

  if (g_str_equal (type, "Boolean") && (g_str_equal (value, "0") || g_str_equal (value, "1")))
    return *value == '1' ? "true" : "false";
  if (!g_str_equal (type, "DateTime"))
    return value;
  drop_ending (value, ".000");
  if (g_str_has_prefix (value, day_zero))
    return value + strlen (day_zero);
  drop_ending (value, "T00:00:00");
  return value;
}

/* A cell with a value loses its formula, and is text unless it is a number that a double holds. */
static gboolean
rewrite_xml (const GMatchInfo *match, GString *out, gpointer data)
{
  Rewriter *rewriter = data;
  g_auto (GStrv) parts = g_match_info_fetch_all (match);
  g_autofree char *cell = NULL;
  const char *type;

  if (parts[1] == NULL || *parts[1] == '\0')
    {
      rewriter->n_rows++;
      g_string_append (out, parts[0][1] == '?' ? "" : parts[0]);
      return FALSE;
    }
  type = parts[3];
  if (!g_str_equal (type, "String"))
    g_strstrip (parts[5]);
  cell = g_regex_replace_literal (rewriter->attribute, parts[1], -1, 0, "", 0, NULL);
  g_string_append_printf (out, "%s%s>%s%s%s%s", cell != NULL ? cell : parts[1],
                          g_str_equal (type, "Error") ? " ss:Formula=\"=NA()\"" : "", parts[2],
                          g_str_equal (type, "Number")
                                  && g_regex_match (rewriter->number, parts[5], 0, NULL)
                              ? type
                              : "String",
                          parts[4], spell_value (type, parts[5]));
  return g_cancellable_is_cancelled (rewriter->cancellable);
}

/* Returns: (transfer full) (nullable) */
static char *
dup_declared_encoding (const GString *head)
{
  g_autoptr (GRegex) regex = g_regex_new (
      "<(?:meta|\\?xml)\\s[^<>]*?\\b(?:charset|encoding)\\s*=\\s*[\"']?(?!utf-16)([\\w-]+)", FLAGS,
      0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  char *name;

  if (g_str_has_prefix (head->str, BOM) || !g_regex_match (regex, head->str, 0, &match))
    return NULL;
  name = g_match_info_fetch (match, 1);
  if (!lg_is_encoding (name))
    g_clear_pointer (&name, g_free);
  return name;
}

static GString *
read_text (LgContent *content, const char *encoding, GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) head = lg_content_peek (content, 0, HEAD_SIZE, error);
  g_autofree char *declared = head != NULL ? dup_declared_encoding (head) : NULL;
  g_autoptr (LgContent) decoded = NULL;
  g_autoptr (GString) text = NULL;
  const char *end;

  if (encoding == NULL)
    encoding = declared;
  if (head == NULL || (decoded = lg_content_decode (content, encoding, cancellable, error)) == NULL
      || (text = lg_content_peek (decoded, 0, decoded->size, error)) == NULL
      || !lg_content_check_unchanged (content, error))
    return NULL;
  if (!g_utf8_validate_len (text->str, text->len, &end))
    {
      lg_fail_to_decode (error, content->name, 1 + lg_count_line_ends (text->str, end - text->str),
                         encoding);
      return NULL;
    }
  if (g_str_has_prefix (text->str, BOM))
    g_string_erase (text, 0, strlen (BOM));
  return g_steal_pointer (&text);
}

static gboolean
fail_large (const char *name, GError **error)
{
  return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_LIMIT,
                  _ ("%s is past the limit of 256 MiB or a million rows for HTML and XML. Ask for "
                     "the data as CSV."),
                  name);
}

static gboolean
check_is_whole (const char *name, const Rewriter *rewriter, gboolean is_xml, const char *text,
                GError **error)
{
  if (rewriter->n_rows > MAX_ROWS)
    return fail_large (name, error);
  if (!is_xml && rewriter->n_cells == 0)
    return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_UNSUPPORTED,
                    _ ("%s is an HTML or XML document without a table, whatever its name says. "
                       "Ask for the data as CSV or .xlsx."),
                    name);
  if (is_xml ? !g_regex_match_simple ("</(?:\\w+:)?Workbook\\s*>", text, FLAGS, 0)
             : rewriter->is_in_table)
    return lg_fail_damaged (error, name, _ ("its last table has no end"));
  return TRUE;
}

static char *
rewrite (const char *name, const GString *text, gboolean is_xml, GCancellable *cancellable,
         GError **error)
{
  g_autoptr (GRegex) piece = g_regex_new (is_xml ? XML_PIECE : HTML_PIECE, FLAGS, 0, NULL);
  g_autoptr (GRegex) attribute = g_regex_new (is_xml ? XML_FORMULA : HTML_SPAN, FLAGS, 0, NULL);
  g_autoptr (GRegex) number = g_regex_new (SAFE_NUMBER, FLAGS, 0, NULL);
  g_autoptr (GError) cause = NULL;
  Rewriter rewriter = { attribute, number, .cancellable = cancellable };
  g_autofree char *rewritten =
      g_regex_replace_eval (piece, text->str, (gssize) text->len, 0, 0,
                            is_xml ? rewrite_xml : rewrite_html, &rewriter, &cause);

  if (cause != NULL)
    lg_fail_damaged (error, name, _ ("a tag or a comment is too long"));
  else if (!g_cancellable_set_error_if_cancelled (cancellable, error)
           && check_is_whole (name, &rewriter, is_xml, text->str, error))
    return g_steal_pointer (&rewritten);
  return NULL;
}

LgContent *
lg_markup_copy (LgContent *content, const char *encoding, const char **filter,
                GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) text = NULL;
  g_autoptr (LgContent) copy = NULL;
  g_autofree char *rewritten = NULL;
  const char *start;
  gboolean is_xml;

  if (content->size > MAX_SIZE)
    fail_large (content->name, error);
  else
    text = read_text (content, encoding, cancellable, error);
  if (text == NULL)
    return NULL;
  is_xml = g_regex_match_simple (
      XML_NAME ("Workbook") "[^<>]*urn:schemas-microsoft-com:office:spreadsheet", text->str, FLAGS,
      0);
  *filter = is_xml ? "MS Excel 2003 XML Orcus" : "HTML (StarCalc)";
  start = is_xml ? "<?xml version=\"1.0\" encoding=\"UTF-8\"?>" : BOM;
  if ((rewritten = rewrite (content->name, text, is_xml, cancellable, error)) == NULL
      || (copy = lg_content_new_temporary (content->name, error)) == NULL
      || !lg_content_append (copy, start, strlen (start), error)
      || !lg_content_append (copy, rewritten, strlen (rewritten), error)
      || !lg_content_append (copy, "\n", 1, error))
    return NULL;
  return g_steal_pointer (&copy);
}
