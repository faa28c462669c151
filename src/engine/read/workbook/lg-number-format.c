/* Reads the code of a number format, such as dd/mm/yyyy or [<=99999]00000;00000-0000. */
#include "read/workbook/lg-number-format-private.h"

/* A fourth section is for text. */
#define MAX_SECTIONS 3

/* Excel allows no longer format, and a longer mask would be copied into every cell. */
#define MAX_MASK_SIZE 255

enum
{
  BELOW = 1 << 0,
  EQUAL = 1 << 1,
  ABOVE = 1 << 2,
};

typedef struct
{
  LgFormatSection shown;
  gboolean shows_value;
  guint8 sides; /* of the limit, on which it applies */
  double limit;
} Section;

struct _LgNumberFormat
{
  Section sections[MAX_SECTIONS];
  guint n_sections;
  gboolean has_conditions;
};

/* What has been seen of a section. */
typedef struct
{
  GString *mask;
  gboolean has_day, has_month_or_minute, has_time, is_elapsed;
  gboolean has_digits, has_point, has_text, is_general;
  gboolean is_no_code; /* it scales the number, or its digits cannot be told from its text */
  guint n_whole, n_decimals;
} Signs;

static void
add_text (Signs *signs, const char *text, gsize size)
{
  for (gsize i = 0; i < size; i++)
    signs->is_no_code |= g_ascii_isdigit (text[i]);
  signs->has_text |= size > 0;
  g_string_append_len (signs->mask, text, (gssize) size);
}

static void
add_digit (Signs *signs, char placeholder)
{
  if (signs->has_point)
    signs->n_decimals += placeholder == '0';
  else
    {
      signs->n_whole += placeholder == '0' || (placeholder == '#' && signs->n_whole > 0);
      g_string_append_c (signs->mask, '0');
    }

  /* Only seconds have digits after them, so the letters of 0.00 USD are no date. */
  signs->has_digits |= placeholder != '0' || !(signs->has_point && signs->has_time);
}

/* @p is after the opening bracket. Colours and locales say nothing about the value. */
static void
read_bracket (const char *p, Signs *signs, Section *section)
{
  signs->is_elapsed |= *p != ']' && p[strspn (p, "hmsHMS")] == ']';
  if (strspn (p, "<=>") == 0)
    return;
  for (; *p == '<' || *p == '=' || *p == '>'; p++)
    section->sides |= *p == '<' ? BELOW : *p == '=' ? EQUAL : ABOVE;
  section->limit = g_ascii_strtod (p, NULL);
}

static void
read_sign (const char *p, Signs *signs)
{
  char c = g_ascii_tolower (*p);

  signs->has_day |= c == 'd' || c == 'y';
  signs->has_month_or_minute |= c == 'm';
  signs->has_time |= c == 'h' || c == 's';
  if (c == '0' || c == '#' || c == '?')
    add_digit (signs, c);
  else if (c == '.' && !signs->has_point)
    signs->has_point = TRUE;
  else if (c == ',')
    signs->has_point |= signs->has_time;
  else
    add_text (signs, p, 1);
  signs->is_no_code |= c == '%' || c == '?' || (c == 'e' && (p[1] == '+' || p[1] == '-'))
                       || (c == ',' && p[1] != '0' && p[1] != '#');
}

/* Returns: the section's end. */
static const char *
read_signs (const char *p, Signs *signs, Section *section)
{
  while (*p != '\0' && *p != ';')
    if (*p == '"' || *p == '[')
      {
        gsize size = strcspn (p + 1, *p == '"' ? "\"" : "]");

        if (*p == '"')
          add_text (signs, p + 1, size);
        else
          read_bracket (p + 1, signs, section);
        p += 1 + size + (p[1 + size] != '\0');
      }
    else if ((*p == '\\' || *p == '_' || *p == '*') && p[1] != '\0')
      {
        const char *next = g_utf8_next_char (p + 1);

        /* The other two only make room. */
        if (*p == '\\')
          add_text (signs, p + 1, next - p - 1);
        p = next;
      }
    else if (g_ascii_strncasecmp (p, "General", strlen ("General")) == 0)
      {
        signs->is_general = TRUE;
        p += strlen ("General");
      }
    else
      read_sign (p++, signs);
  return p;
}

static LgNumberKind
get_kind (const Signs *signs)
{
  if (signs->is_elapsed)
    return LG_NUMBER_DURATION;
  if (signs->has_digits || signs->is_general)
    return LG_NUMBER_PLAIN;
  if (signs->has_day || (signs->has_month_or_minute && !signs->has_time))
    return LG_NUMBER_DATE;
  return signs->has_time ? LG_NUMBER_TIME : LG_NUMBER_PLAIN;
}

static const char *
read_section (const char *p, Section *section)
{
  g_autoptr (GString) mask = g_string_new (NULL);
  Signs signs = { mask };
  LgFormatSection *shown = &section->shown;

  p = read_signs (p, &signs, section);
  shown->kind = get_kind (&signs);
  section->shows_value = shown->kind != LG_NUMBER_PLAIN || signs.has_digits || signs.is_general;
  shown->shows_nothing = !section->shows_value && mask->str[strspn (mask->str, " ")] == '\0';
  if (shown->kind != LG_NUMBER_PLAIN || signs.n_whole < 2 || signs.is_no_code
      || (signs.has_text && signs.has_point) || mask->len + signs.n_decimals > MAX_MASK_SIZE)
    return p;
  shown->n_whole = signs.n_whole;
  shown->n_decimals = signs.n_decimals;
  if (signs.has_text)
    shown->mask = g_strdup (mask->str);
  return p;
}

/* A section that shows only a text, as in [=0]"none";dd/mm/yyyy, is of the others' kind. */
static void
complete_sections (LgNumberFormat *format)
{
  LgNumberKind usual = LG_NUMBER_PLAIN;

  for (guint i = format->n_sections; i-- > 0;)
    if (format->sections[i].shows_value)
      usual = format->sections[i].shown.kind;
  for (guint i = 0; i < format->n_sections; i++)
    {
      Section *section = &format->sections[i];

      if (!section->shows_value)
        section->shown.kind = usual;
      format->has_conditions |= section->sides != 0;
      if (section->sides == 0 && i + 1 == format->n_sections)
        section->sides = BELOW | EQUAL | ABOVE;
      else if (section->sides == 0)
        section->sides = i > 0 ? BELOW : format->n_sections == 2 ? ABOVE | EQUAL : ABOVE;
    }
}

LgNumberFormat *
lg_number_format_new (const char *code)
{
  g_autoptr (LgNumberFormat) format = g_new0 (LgNumberFormat, 1);
  const char *p = code;

  do
    p = read_section (p, &format->sections[format->n_sections++]);
  while (*p++ == ';' && *p != '@' && format->n_sections < MAX_SECTIONS);
  complete_sections (format);
  for (guint i = 0; i < format->n_sections; i++)
    if (format->sections[i].shown.kind != LG_NUMBER_PLAIN || format->sections[i].shown.n_whole > 0)
      return g_steal_pointer (&format);
  return NULL;
}

LgNumberFormat *
lg_number_format_new_builtin (gint64 id)
{
  /* From 27 on, but for 45 to 47, these are the formats of East Asian and Thai versions. */
  static const struct
  {
    guint8 first, last;
    const char *like;
  } ranges[] = {
    { 14, 17, "d" }, { 18, 21, "h" },   { 22, 22, "d" },   { 27, 31, "d" },
    { 32, 35, "h" }, { 36, 36, "d" },   { 46, 46, "[h]" }, { 45, 47, "h" },
    { 50, 58, "d" }, { 79, 79, "[h]" }, { 71, 81, "d" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (ranges); i++)
    if (id >= ranges[i].first && id <= ranges[i].last)
      return lg_number_format_new (ranges[i].like);
  return NULL;
}

void
lg_number_format_free (LgNumberFormat *format)
{
  for (guint i = 0; format != NULL && i < format->n_sections; i++)
    g_free (format->sections[i].shown.mask);
  g_free (format);
}

const LgFormatSection *
lg_number_format_get_section (const LgNumberFormat *format, const char *saved)
{
  static const LgFormatSection plain = { LG_NUMBER_PLAIN };
  double number;

  if (format == NULL)
    return &plain;

  /* Most numbers are plainly above zero, which spares them strtod(). */
  if (!format->has_conditions && (format->n_sections == 1 || (*saved > '0' && *saved <= '9')))
    return &format->sections[0].shown;
  number = g_ascii_strtod (saved, NULL);
  for (guint i = 0; i < format->n_sections; i++)
    {
      const Section *section = &format->sections[i];
      guint8 side = number < section->limit ? BELOW : number > section->limit ? ABOVE : EQUAL;

      if (section->sides & side)
        return &section->shown;
    }
  return &format->sections[format->n_sections - 1].shown;
}
