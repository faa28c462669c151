/* JSON Lines: an object on each line. The columns are the keys of all of them, so the text is read
 * once for its keys before any record is delivered. An array is first split into such lines. */
#include "read/lg-clean-private.h"
#include "read/text/lg-json-array-private.h"
#include "read/text/lg-json-scanner-private.h"
#include "read/text/lg-text-private.h"

#include <glib/gi18n-lib.h>

typedef void (*ObjectFunc) (const LgText *text, LgParse *parse, const LgJsonObject *object,
                            LgRecord *record);

static gboolean
is_array (const LgText *text)
{
  return text->reader->layout.format == lg_format_find ("json_array");
}

/* An element's line starts with the number of the file's. */
static void
take_line_number (LgRecord *record)
{
  const char *p = record->text.text, *end = p + record->text.len;

  for (record->line = 0; p < end && g_ascii_isdigit (*p); p++)
    record->line = record->line * 10 + (*p - '0');
  p += p < end;
  record->text = (LgCell){ p, end - p, 0 };
}

static void
parse_lines (const LgText *text, LgParse *parse, guint max_members, ObjectFunc take_object)
{
  LgBatch *batch = parse->batch;
  LgJsonObject object = { batch->arena, lg_arena_array (batch->arena, LgJsonMember, max_members),
                          max_members };
  gboolean is_numbered = is_array (text);

  while (parse->position < parse->stop && batch->n_rows < parse->max_rows)
    {
      gsize end = lg_marks_next (parse->chunk->marks.cell_ends, parse->position);
      LgRecord record = { { parse->chunk->text + parse->position, end - parse->position, 0 },
                          parse->n_rows,
                          parse->n_lines };

      if (!lg_chunk_pass_line_end (parse->chunk, &end))
        break;
      if (is_numbered)
        take_line_number (&record);
      if (is_numbered || !lg_cell_is_blank (record.text))
        {
          record.flags = lg_json_scan_object (record.text, &object) ? 0 : LG_RECORD_BAD_JSON;
          record.n_cells = object.n_members;
          take_object (text, parse, &object, &record);
          batch->records[batch->n_rows++] = record;
        }
      parse->position = end;
      parse->n_rows++;
      parse->n_lines += !is_numbered;
    }
  parse->is_normal &= !object.has_unicode_escape;
}

/* Most files have their keys in the same order on every line. */
static inline guint32
find_key (const LgKeySet *keys, LgCell key, guint32 likely)
{
  if (likely < lg_key_set_get_size (keys) && lg_cell_equal (lg_key_set_get (keys, likely), key))
    return likely;
  return lg_key_set_find (keys, key);
}

static void
add_keys (const LgText *text, LgParse *parse, const LgJsonObject *object, LgRecord *record)
{
  for (guint i = 0; i < MIN (object->n_members, object->max_members) && record->flags == 0; i++)
    if (find_key (text->keys, object->members[i].key, i) == LG_NO_ID)
      lg_key_set_add (text->keys, object->members[i].key);
}

static void
parse_keys (const LgText *text, LgParse *parse)
{
  parse_lines (text, parse, LG_MAX_COLUMNS + 1, add_keys);
}

static void
set_cells (const LgText *text, LgParse *parse, const LgJsonObject *object, LgRecord *record)
{
  LgBatch *batch = parse->batch;
  guint8 is_set[LG_MAX_COLUMNS];

  memset (is_set, 0, batch->n_columns);
  for (guint column = 0; column < batch->n_columns; column++)
    lg_batch_column (batch, column)[batch->n_rows] = LG_CELL_NULL;
  for (guint i = 0; i < MIN (object->n_members, object->max_members); i++)
    {
      guint32 column = find_key (text->keys, object->members[i].key, i);
      LgCell cell = object->members[i].value;

      if (column == LG_NO_ID || is_set[column])
        {
          record->flags = LG_RECORD_BAD_JSON;
          continue;
        }
      if (cell.text != NULL && cell.len == 0)
        cell = (LgCell){ NULL, 0, LG_CELL_WAS_EMPTY };
      else if (cell.text != NULL && parse->trim)
        cell = lg_cell_trim (cell);
      is_set[column] = TRUE;
      lg_batch_column (batch, column)[batch->n_rows] = cell;
    }
}

static void
parse_records (const LgText *text, LgParse *parse)
{
  /* One more than there are keys, so that a repeated key is seen. */
  parse_lines (text, parse, parse->batch->n_columns + 1, set_cells);
}

static gboolean
check_n_keys (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  const LgText *text = data;

  return lg_key_set_get_size (text->keys) <= LG_MAX_COLUMNS
         || lg_fail_many_columns (error, text->content->name);
}

static const char *
skip_white_space (const char *p)
{
  return p + strspn (p, " \t\r\n");
}

static gboolean
starts_object (const char *p)
{
  if (*p != '{')
    return FALSE;
  p = skip_white_space (p + 1);
  return *p == '"' || *p == '}';
}

LgFormatSniffFunc lg_json_lines_sniff, lg_json_array_sniff;

gboolean
lg_json_lines_sniff (const GString *head)
{
  return starts_object (skip_white_space (head->str));
}

gboolean
lg_json_array_sniff (const GString *head)
{
  const char *p = skip_white_space (head->str);

  if (*p != '[')
    return FALSE;
  p = skip_white_space (p + 1);
  return starts_object (p) || (*p == ']' && *skip_white_space (p + 1) == '\0');
}

static gboolean
open_lines (LgReader *reader, LgPosition start, gsize first_size, GCancellable *cancellable,
            GError **error)
{
  LgText *text = reader->input;
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  text->may_be_cut = FALSE;
  text->separator = '\n';
  text->keys = lg_key_set_new (0);
  text->parse = parse_keys;
  lg_text_divide (text, reader, start, first_size);
  if (!lg_reader_survey (reader, check_n_keys, text, cancellable, error))
    return FALSE;

  reader->width = lg_key_set_get_size (text->keys);
  if (reader->width == 0 && reader->counted > 1)
    return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_DAMAGED,
                    is_array (text)
                        ? _ ("%s is not a JSON array of objects: none of its elements is a whole "
                             "object with keys. Write each record as one, such as {\"id\": 1}.")
                        : _ ("%s is not JSON Lines: none of its lines is a whole JSON object with "
                             "keys. Write each record as one object on a line of its own."),
                    reader->name);
  for (guint column = 0; column < reader->width; column++)
    g_ptr_array_add (names, lg_cell_dup_string (lg_key_set_get (text->keys, column)));
  lg_reader_set_headers (reader, (const char *const *) names->pdata);
  text->parse = parse_records;
  lg_text_divide (text, reader, start, (text->end - text->start) / reader->counted);
  return TRUE;
}

LgFormatOpenFunc lg_json_lines_open, lg_json_array_open;

gboolean
lg_json_lines_open (LgReader *reader, const LgReadSettings *settings, GCancellable *cancellable,
                    GError **error)
{
  const LgText *text = reader->input;
  const char *first = skip_white_space (text->head->str);
  gsize first_size = strcspn (first, "\r\n");

  if (*first == '{' && strspn (first, "{ \t") == first_size)
    return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_UNSUPPORTED,
                    _ ("%s is one JSON object, not an array or JSON Lines. Save its records as an "
                       "array of objects, with nothing around it."),
                    reader->name);
  return open_lines (reader, (LgPosition){ text->start, 1, 1 }, first_size, cancellable, error);
}

gboolean
lg_json_array_open (LgReader *reader, const LgReadSettings *settings, GCancellable *cancellable,
                    GError **error)
{
  LgText *text = reader->input;
  LgContent *lines = lg_json_array_split (text, cancellable, error);

  if (lines == NULL)
    return FALSE;
  lg_content_unref (text->content);
  text->content = lines;
  text->end = lines->size;
  return open_lines (reader, (LgPosition){ 0, 1, 0 }, strcspn (text->head->str, "}"), cancellable,
                     error);
}
