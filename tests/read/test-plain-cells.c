/* The short cuts of the parser for one-byte separators, against the parser that has none. */
#include "lg-test-support.h"
#include "read/text/lg-csv-private.h"

#define MAX_ROWS 400

static gint32
pick (GRand *random, gsize n)
{
  return g_rand_int_range (random, 0, (gint32) n);
}

static void
read_chunk (LgChunk *chunk, const GString *bytes)
{
  g_autoptr (LgContent) content = lg_content_new_temporary ("random", NULL);

  g_assert_true (lg_content_append (content, bytes->str, bytes->len, NULL));
  g_assert_true (lg_chunk_read (chunk, content, 0, bytes->len, NULL));
}

static void
append_cell (GString *bytes, GRand *random, const LgDialect *dialect)
{
  static const char *const plain[] = {
    "a", "12", "é", "Ж", "東", "=", "!", "a long stretch of text"
  };
  const char quote[] = { dialect->quote, '\0' };
  const char *odd[] = {
    " ", "\t", "\u00A0", "\u200B", "\"", quote, dialect->separator, "\n", "=\""
  };
  gboolean is_quoted = pick (random, 3) == 0;

  g_string_append (bytes, is_quoted ? quote : "");
  for (int n = pick (random, 4); n > 0; n--)
    g_string_append (bytes, pick (random, 6) > 0 ? plain[pick (random, G_N_ELEMENTS (plain))]
                                                 : odd[pick (random, G_N_ELEMENTS (odd))]);
  g_string_append (bytes, is_quoted ? quote : "");
}

static char *
show_parsed (const LgText *text, LgParse parse, void (*parser) (const LgText *, LgParse *))
{
  g_autoptr (LgBatch) batch = parse.batch = lg_batch_new (text->max_cells);
  GString *shown = g_string_new (NULL);

  lg_batch_reserve (batch, parse.max_rows);
  parser (text, &parse);
  for (guint row = 0; row < batch->n_rows; row++)
    {
      const LgRecord *record = &batch->records[row];

      g_string_append_printf (shown, "\n%u/%u, %u bytes, %u cells, !%u:", record->row, record->line,
                              record->text.len, record->n_cells, record->flags);
      for (guint column = 0; column < batch->n_columns; column++)
        {
          LgCell cell = lg_batch_column (batch, column)[row];

          g_string_append_printf (shown, " %u<%.*s>", cell.flags, (int) MAX (cell.len, 1),
                                  cell.text != NULL ? cell.text : "~");
        }
    }
  g_string_append_printf (shown, "\nto %u, %u/%u", parse.position, parse.n_rows, parse.n_lines);
  return g_string_free (shown, FALSE);
}

static void
test_parsers_agree (void)
{
  static const char *const line_ends[] = { "\n", "\r\n", "\r" };
  g_autoptr (GRand) random = g_rand_new_with_seed (23);

  for (guint round = 0; round < 3000; round++)
    {
      LgDialect dialect = { { ",;\t|"[pick (random, 4)] }, .quote = "\"\"'"[pick (random, 4)] };
      LgText text = { .max_cells = 1 + pick (random, 9) };
      g_autoptr (GString) bytes = g_string_new (NULL);
      g_autofree char *quick = NULL, *plain = NULL;
      gboolean ends_file = g_rand_boolean (random);
      LgChunk chunk = { 0 };
      LgParse parse = { .chunk = &chunk, .unclosed = -1, .open_quote = -1 };

      text.min_cells = text.max_cells;
      lg_text_use_dialect (&text, &dialect);
      for (guint row = 0; row < 12; row++)
        {
          g_string_append (bytes, row > 0 ? line_ends[pick (random, 3)] : "");
          for (guint n = text.max_cells + (pick (random, 9) == 0) - (pick (random, 9) == 0); n > 0;)
            {
              append_cell (bytes, random, &dialect);
              g_string_append (bytes, --n > 0 ? dialect.separator : "");
            }
        }

      /* The parsers may differ in how soon they ask for more after a quote on the last line. */
      read_chunk (&chunk, g_string_append (bytes, ends_file ? "" : "\ncut"));
      chunk.ends_file = ends_file;
      lg_chunk_mark (&chunk, 0, text.separator, text.quote);
      parse.trim = pick (random, 4) > 0;
      parse.max_rows = pick (random, 4) > 0 ? MAX_ROWS : 5;
      parse.stop = pick (random, 4) > 0 ? chunk.size : chunk.size / 2;
      quick = show_parsed (&text, parse, lg_csv_parse);
      plain = show_parsed (&text, parse, lg_dialect_parse);
      g_assert_cmpstr (quick, ==, plain);
      lg_chunk_clear (&chunk);
    }
}

static void
test_validation_agrees_with_glib (void)
{
  static const char *const pieces[] = { "a", "é", "\xC2\x80", "\u02FF", "some more text, " };
  static const char *const odd[] = { "\xC3", "\xA9", "\xC1\xA9", "\xCB", "\xE2", "\u0308", "東" };
  g_autoptr (GRand) random = g_rand_new_with_seed (23);

  for (guint round = 0; round < 3000; round++)
    {
      g_autoptr (GString) bytes = g_string_new (NULL);
      LgChunk chunk = { 0 };
      const char *end;

      for (guint i = 0; i < 60; i++)
        g_string_append (bytes, pick (random, 30) > 0 ? pieces[pick (random, G_N_ELEMENTS (pieces))]
                                                      : odd[pick (random, G_N_ELEMENTS (odd))]);
      read_chunk (&chunk, bytes);
      lg_chunk_mark (&chunk, 0, ',', '"');
      g_utf8_validate_len (bytes->str, bytes->len, &end);
      g_assert_cmpuint (chunk.size, ==, end - bytes->str);
      if (memmem (bytes->str, chunk.size, "\u0308", 2) != NULL)
        g_assert_false (chunk.is_normal);
      lg_chunk_clear (&chunk);
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/plain-cells/parsers-agree", test_parsers_agree);
  g_test_add_func ("/plain-cells/validation-agrees-with-glib", test_validation_agrees_with_glib);
  return g_test_run ();
}
