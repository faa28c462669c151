/* Rows from a driver. Every value is asked for as text, so that no number passes through a float,
 * and piece by piece, so that no size that the driver has guessed cuts it short. */
#include "read/database/odbc/lg-odbc-private.h"

#include "read/lg-reader-private.h"

#define ROWS_AT_ONCE 1000
#define BYTES_AT_ONCE ((gsize) 1024 * 1024)
#define FIRST_PIECE_SIZE 4096

/* One that is larger even in UTF-8 is refused when it is delivered. */
#define MOST_RAW_SIZE (2 * (gsize) LG_MAX_RECORD_SIZE + 4)

/* Returns: FALSE on an error. The value is left in the session's @raw. */
static gboolean
get_raw (LgOdbc *odbc, SQLUSMALLINT field, SQLSMALLINT type, gboolean *is_null)
{
  gsize terminator = type == SQL_C_WCHAR ? sizeof (SQLWCHAR) : type == SQL_C_CHAR;
  gsize size = 0;

  for (gsize room = FIRST_PIECE_SIZE; size < MOST_RAW_SIZE; room = MOST_RAW_SIZE - size)
    {
      SQLLEN left = 0;
      SQLRETURN status;

      g_byte_array_set_size (odbc->raw, (guint) (size + room + terminator));
      status = SQLGetData (odbc->statement, field, type, odbc->raw->data + size,
                           (SQLLEN) (room + terminator), &left);
      if (status == SQL_NO_DATA)
        break;
      if (!lg_odbc_check (odbc, status))
        return FALSE;
      *is_null = left == SQL_NULL_DATA;
      if (*is_null || (left >= 0 && (gsize) left <= room))
        {
          size += (gsize) MAX (left, 0);
          break;
        }

      /* A driver may stop before a character that does not fit whole. */
      size += type == SQL_C_CHAR
                  ? strnlen ((char *) odbc->raw->data + size + room - 4, 4) + room - 4
                  : room;
    }
  g_byte_array_set_size (odbc->raw, (guint) size);
  return TRUE;
}

/* Half a surrogate pair stays invalid in UTF-8, and is refused as such. */
static void
append_wide (GString *text, const gunichar2 *units, gsize n_units)
{
  for (gsize i = 0; i < n_units; i++)
    if ((units[i] & 0xfc00) == 0xd800 && i + 1 < n_units && (units[i + 1] & 0xfc00) == 0xdc00)
      {
        g_string_append_unichar (text,
                                 0x10000U + ((units[i] & 0x3ffU) << 10) + (units[i + 1] & 0x3ffU));
        i++;
      }
    else
      g_string_append_unichar (text, units[i]);
}

/* As PostgreSQL writes them. */
static void
append_bytes (GString *text, const GByteArray *bytes)
{
  g_string_append (text, "\\x");
  for (guint i = 0; i < bytes->len; i++)
    {
      g_string_append_c (text, "0123456789abcdef"[bytes->data[i] >> 4]);
      g_string_append_c (text, "0123456789abcdef"[bytes->data[i] & 15]);
    }
}

/* Rewrites the value from @offset on. Returns: whether it is already typed. */
static gboolean
settle (LgOdbc *odbc, LgOdbcForm form, gsize offset)
{
  GString *text = odbc->text;
  const char *value = text->str + offset;
  LgCell shortest;

  if (form == LG_ODBC_UTC_MOMENT && g_ascii_isdigit (*value))
    g_string_append (text, "+00");
  else if (form == LG_ODBC_BOOLEAN)
    {
      const char *word = *value == '0' || *value == '\0' ? "false" : "true";

      g_string_append (g_string_truncate (text, offset), word);
    }
  else if (form == LG_ODBC_PADDED_FLOAT)
    {
      shortest = lg_number_from_double (g_ascii_strtod (value, NULL), odbc->arena);
      g_string_append_len (g_string_truncate (text, offset), shortest.text, shortest.len);
    }
  else if (form == LG_ODBC_UUID)
    for (gsize i = offset; i < text->len; i++)
      text->str[i] = g_ascii_tolower (text->str[i]);
  else if (form == LG_ODBC_NUMBER && odbc->make->vendor == LG_VENDOR_SQLITE)
    return *value != '\0' && value[strspn (value, "0123456789+-.e")] == '\0';
  return form != LG_ODBC_TEXT && form != LG_ODBC_BYTES && form != LG_ODBC_UUID;
}

static gboolean
get_cell (LgOdbc *odbc, guint field)
{
  LgOdbcForm form = g_array_index (odbc->fields, LgOdbcField, field).form;
  SQLSMALLINT type = form == LG_ODBC_BYTES                              ? SQL_C_BINARY
                     : form != LG_ODBC_TEXT || lg_odbc_is_narrow (odbc) ? SQL_C_CHAR
                                                                        : SQL_C_WCHAR;
  LgOdbcSpan span = { odbc->text->len };

  if (!get_raw (odbc, (SQLUSMALLINT) (field + 1), type, &span.is_null))
    return FALSE;
  if (!span.is_null)
    {
      if (type == SQL_C_BINARY)
        append_bytes (odbc->text, odbc->raw);
      else if (type == SQL_C_WCHAR)
        append_wide (odbc->text, (gconstpointer) odbc->raw->data, odbc->raw->len / 2);
      else
        g_string_append_len (odbc->text, (const char *) odbc->raw->data, odbc->raw->len);
      span.flags = settle (odbc, form, span.offset) ? LG_CELL_NATIVE : 0;
      span.len = (guint32) (odbc->text->len - span.offset);
    }
  g_array_append_val (odbc->spans, span);
  return TRUE;
}

/* An error that follows the last row may be reported only by asking for the next result. */
static gboolean
fetch_row (LgOdbc *odbc)
{
  gsize start = odbc->text->len;
  SQLRETURN status;

  if (!lg_odbc_begin_waiting (odbc))
    return FALSE;
  status = SQLFetch (odbc->statement);
  odbc->has_ended = status == SQL_NO_DATA;
  if (odbc->has_ended)
    status = SQLMoreResults (odbc->statement);
  lg_odbc_end_waiting (odbc);
  if (odbc->has_ended)
    return status == SQL_NO_DATA || lg_odbc_check (odbc, status);
  if (!lg_odbc_check (odbc, status))
    return FALSE;

  /* The rest of a row that is too large already is not worth its memory. */
  for (guint i = 0; i < odbc->fields->len; i++)
    if (odbc->text->len - start > LG_MAX_RECORD_SIZE)
      g_array_append_vals (odbc->spans, &(LgOdbcSpan){ .is_null = TRUE }, 1);
    else if (!get_cell (odbc, i))
      return FALSE;
  odbc->has_ended = ++odbc->n_rows == odbc->max_rows;
  return TRUE;
}

gboolean
lg_odbc_step_fetch (LgOdbc *odbc)
{
  g_string_truncate (odbc->text, 0);
  g_array_set_size (odbc->spans, 0);
  lg_arena_reset (odbc->arena);
  for (guint i = 0; i < ROWS_AT_ONCE && odbc->text->len < BYTES_AT_ONCE && !odbc->has_ended; i++)
    if (!fetch_row (odbc))
      return FALSE;
  return TRUE;
}

guint
lg_odbc_count_rows (const LgOdbc *odbc)
{
  return odbc->fields->len > 0 ? odbc->spans->len / odbc->fields->len : 0;
}

LgCell
lg_odbc_get_cell (const LgOdbc *odbc, guint row, guint field)
{
  const LgOdbcSpan *span =
      &g_array_index (odbc->spans, LgOdbcSpan, row * odbc->fields->len + field);

  return span->is_null ? LG_CELL_NULL
                       : (LgCell){ odbc->text->str + span->offset, span->len, span->flags };
}
