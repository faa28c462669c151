/* Each function takes where something starts, and returns where it ends, or NULL if it is not
 * there. None passes the line end, which is part of no token. */
#include "read/text/lg-json-scanner-private.h"

#define MAX_DEPTH 128

static inline const char *
skip_spaces (const char *p)
{
  while (*p == ' ' || *p == '\t')
    p++;
  return p;
}

static const char *
scan_word (const char *p, const char *word)
{
  for (; *word != '\0'; word++)
    if (*p++ != *word)
      return NULL;
  return p;
}

static const char *
scan_digits (const char *p)
{
  if (!g_ascii_isdigit (*p))
    return NULL;
  while (g_ascii_isdigit (*p))
    p++;
  return p;
}

static const char *
scan_number (const char *p)
{
  p += *p == '-';
  p = *p == '0' ? p + 1 : scan_digits (p);
  if (p != NULL && *p == '.')
    p = scan_digits (p + 1);
  if (p != NULL && (*p == 'e' || *p == 'E'))
    p = scan_digits (p + 1 + (p[1] == '+' || p[1] == '-'));
  return p;
}

/* Python writes these, though they are not JSON. As text they are for a column's type to judge. */
static const char *
scan_not_a_number (const char *p, LgCell *value)
{
  const char *end = *p == 'N' ? scan_word (p, "NaN") : scan_word (p + (*p == '-'), "Infinity");

  if (end != NULL)
    *value = (LgCell){ p, end - p, 0 };
  return end;
}

static const char *
scan_unit (const char *p, gunichar *unit)
{
  *unit = 0;
  p = scan_word (p, "\\u");
  for (guint i = 0; i < 4 && p != NULL; i++)
    {
      *unit = *unit << 4 | (g_ascii_xdigit_value (*p) & 0xF);
      p = g_ascii_isxdigit (*p) ? p + 1 : NULL;
    }
  return p;
}

/* NUL and half a surrogate pair are not text, and are refused. */
static const char *
scan_escape (const char *p, gunichar *c)
{
  static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
  const char *letter = strchr (letters, p[1]);
  gunichar low;

  if (letter != NULL)
    {
      *c = (guchar) meanings[letter - letters];
      return p + 2;
    }
  p = scan_unit (p, c);
  if (p != NULL && (*c & 0xFC00) == 0xD800)
    {
      p = scan_unit (p, &low);
      *c = (low & 0xFC00) == 0xDC00 ? 0x10000 + ((*c & 0x3FF) << 10 | (low & 0x3FF)) : 0;
    }
  return *c != 0 && g_unichar_validate (*c) ? p : NULL;
}

static LgCell
unescape (LgCell written, LgJsonObject *object)
{
  char *start = lg_arena_alloc (object->arena, written.len);
  char *out = start;

  for (const char *p = written.text; p < written.text + written.len;)
    if (*p == '\\')
      {
        gunichar c;

        p = scan_escape (p, &c);
        out += g_unichar_to_utf8 (c, out);
        object->has_unicode_escape |= c >= 0x80;
      }
    else
      *out++ = *p++;
  return (LgCell){ start, out - start, 0 };
}

/* Without an @object, it is only checked. */
static inline const char *
scan_string (const char *p, LgJsonObject *object, LgCell *string)
{
  static const guint8 stops[256] = { ['"'] = 1, ['\\'] = 1, ['\n'] = 1, ['\r'] = 1 };
  const char *start = p + 1;
  gboolean has_escape = FALSE;
  gunichar c;

  if (*p++ != '"')
    return NULL;
  for (;; has_escape = TRUE)
    {
      while (!stops[(guchar) *p])
        p++;
      if (*p == '"')
        break;
      if (*p != '\\' || (p = scan_escape (p, &c)) == NULL)
        return NULL;
    }
  *string = (LgCell){ start, p - start, 0 };
  if (has_escape && object != NULL)
    *string = unescape (*string, object);
  return p + 1;
}

static const char *scan_container (const char *p, LgJsonObject *object, guint depth);

static const char *
scan_value (const char *p, LgJsonObject *object, guint depth, LgCell *value)
{
  const char *end;

  switch (*p)
    {
    case '"':
      return scan_string (p, object, value);
    case 'n':
      *value = LG_CELL_NULL;
      return scan_word (p, "null");
    case '{':
    case '[':
      end = depth < MAX_DEPTH ? scan_container (p, NULL, depth + 1) : NULL;
      break;
    case 't':
    case 'f':
      end = scan_word (p, *p == 't' ? "true" : "false");
      break;
    default:
      end = scan_number (p);
      if (end == NULL)
        return scan_not_a_number (p, value);
      break;
    }
  if (end != NULL)
    *value = (LgCell){ p, end - p, *p == '{' || *p == '[' ? 0 : LG_CELL_NATIVE };
  return end;
}

/* An array or an object; its members are added to @object (nullable). */
static const char *
scan_container (const char *p, LgJsonObject *object, guint depth)
{
  char close = *p == '{' ? '}' : ']';

  p = skip_spaces (p + 1);
  if (*p == close)
    return p + 1;
  for (;; p = skip_spaces (p + 1))
    {
      LgJsonMember member = { 0 };

      if (close == '}')
        {
          p = scan_string (p, object, &member.key);
          if (p == NULL || *(p = skip_spaces (p)) != ':')
            return NULL;
          p = skip_spaces (p + 1);
        }
      p = scan_value (p, object, depth, &member.value);
      if (p == NULL)
        return NULL;
      if (object != NULL && object->n_members++ < object->max_members)
        object->members[object->n_members - 1] = member;
      p = skip_spaces (p);
      if (*p != ',')
        return *p == close ? p + 1 : NULL;
    }
}

gboolean
lg_json_scan_object (LgCell line, LgJsonObject *object)
{
  const char *p = skip_spaces (line.text);

  object->n_members = 0;
  p = *p == '{' ? scan_container (p, object, 0) : NULL;
  if (p == NULL)
    return FALSE;

  /* Lines that were cut from an array keep their comma. */
  p = skip_spaces (p);
  return skip_spaces (p + (*p == ',')) == line.text + line.len;
}
