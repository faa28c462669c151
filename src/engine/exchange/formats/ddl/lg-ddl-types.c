/* What each vendor's types can hold. */
#include "exchange/formats/ddl/lg-ddl-private.h"

#define MOST_INTEGER_DIGITS 18
#define ANY 0U
#define OF(vendor) (1U << LG_VENDOR_##vendor)
#define INTEGERS "tinyint smallint mediumint int integer bigint"

typedef enum
{
  SIZE_NONE,
  SIZE_LENGTH, /* (characters) */
  SIZE_DIGITS, /* (precision, scale) */
  SIZE_VALUES, /* ('a', 'b') */
} Size;

typedef enum
{
  IS_NUMBERED = 1 << 0,
  IS_COMPUTED = 1 << 1,
  COUNTS_BYTES = 1 << 2,
  IS_UUID = 1 << 3,
} Traits;

/* The first row that fits is taken. */
static const struct
{
  const char *names;
  guint vendors;
  LgType type;
  Size size;
  int first, second; /* the size if none is written; 0 for no limit */
  const char *min, *max, *unsigned_max;
  Traits traits;
} types[] = {
  { INTEGERS, OF (SQLITE) | OF (ORACLE) | OF (SNOWFLAKE), LG_TYPE_INTEGER },
  { "tinyint", OF (SQL_SERVER), LG_TYPE_INTEGER, .min = "0", .max = "255" },
  { "tinyint", OF (MYSQL), LG_TYPE_INTEGER, .min = "-128", .max = "127", .unsigned_max = "255" },
  { "tinyint", ANY, LG_TYPE_INTEGER, .min = "-128", .max = "255" },
  { "smallint int2", ANY, LG_TYPE_INTEGER, .min = "-32768", .max = "32767",
    .unsigned_max = "65535" },
  { "mediumint", ANY, LG_TYPE_INTEGER, .min = "-8388608", .max = "8388607",
    .unsigned_max = "16777215" },
  { "int integer int4", ANY, LG_TYPE_INTEGER, .min = "-2147483648", .max = "2147483647",
    .unsigned_max = "4294967295" },
  { "bigint int8", ANY, LG_TYPE_INTEGER },
  { "serial", OF (MYSQL), LG_TYPE_INTEGER, .min = "0", .traits = IS_NUMBERED },
  { "smallserial serial2", ANY, LG_TYPE_INTEGER, .min = "-32768", .max = "32767",
    .traits = IS_NUMBERED },
  { "serial serial4", ANY, LG_TYPE_INTEGER, .min = "-2147483648", .max = "2147483647",
    .traits = IS_NUMBERED },
  { "bigserial serial8", ANY, LG_TYPE_INTEGER, .traits = IS_NUMBERED },
  { "year", ANY, LG_TYPE_INTEGER, .min = "1901", .max = "2155" },

  { "decimal numeric dec", OF (SQL_SERVER), LG_TYPE_DECIMAL, SIZE_DIGITS, 18 },
  { "decimal numeric dec fixed", OF (MYSQL), LG_TYPE_DECIMAL, SIZE_DIGITS, 10 },
  { "decimal numeric dec", OF (ORACLE) | OF (SNOWFLAKE), LG_TYPE_DECIMAL, SIZE_DIGITS, 38 },
  { "decimal numeric dec number", ANY, LG_TYPE_DECIMAL, SIZE_DIGITS },
  { "money", OF (POSTGRES), LG_TYPE_DECIMAL, SIZE_DIGITS, 19, 2, "-92233720368547758.08",
    "92233720368547758.07" },
  { "money", ANY, LG_TYPE_DECIMAL, SIZE_DIGITS, 19, 4, "-922337203685477.5808",
    "922337203685477.5807" },
  { "smallmoney", ANY, LG_TYPE_DECIMAL, SIZE_DIGITS, 10, 4, "-214748.3648", "214748.3647" },
  { "float float4 float8 double real binary_float binary_double", ANY, LG_TYPE_DECIMAL },

  { "boolean bool bit", ANY, LG_TYPE_BOOLEAN },

  { "date", OF (ORACLE), LG_TYPE_DATETIME },
  { "date", ANY, LG_TYPE_DATE },
  { "time", ANY, LG_TYPE_TIME },
  { "timestamp rowversion", OF (SQL_SERVER), LG_TYPE_TEXT, .traits = IS_COMPUTED },
  { "timestamp", OF (MYSQL), LG_TYPE_DATETIME, .min = "1970-01-01T00:00:01",
    .max = "2038-01-19T03:14:07" },
  { "datetime", OF (SQL_SERVER), LG_TYPE_DATETIME, .min = "1753-01-01T00:00:00" },
  { "smalldatetime", ANY, LG_TYPE_DATETIME, .min = "1900-01-01T00:00:00",
    .max = "2079-06-06T23:59:00" },
  { "timestamp timestamptz datetime datetime2 datetimeoffset timestamp_ntz timestamp_ltz "
    "timestamp_tz",
    ANY, LG_TYPE_DATETIME },

  { "char character nchar", OF (SQLITE), LG_TYPE_TEXT, SIZE_LENGTH },
  { "char character nchar", ANY, LG_TYPE_TEXT, SIZE_LENGTH, 1 },
  { "varchar nvarchar", OF (SQL_SERVER), LG_TYPE_TEXT, SIZE_LENGTH, 1 },
  { "varchar nvarchar varchar2 nvarchar2 bpchar string", ANY, LG_TYPE_TEXT, SIZE_LENGTH },
  { "sysname", ANY, LG_TYPE_TEXT, SIZE_NONE, 128 },
  { "tinytext", ANY, LG_TYPE_TEXT, SIZE_NONE, 255, .traits = COUNTS_BYTES },
  { "text", OF (MYSQL), LG_TYPE_TEXT, SIZE_NONE, 65535 },
  { "text ntext mediumtext longtext clob nclob long citext", ANY, LG_TYPE_TEXT },
  { "uuid uniqueidentifier", ANY, LG_TYPE_TEXT, .traits = IS_UUID },
  { "enum", ANY, LG_TYPE_TEXT, SIZE_VALUES },
};

static int
find_row (const LgLexeme *name, guint vendors)
{
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if ((types[i].vendors == ANY || (types[i].vendors & vendors) != 0)
        && lg_lexeme_is (name, types[i].names))
      return (int) i;
  return -1;
}

gboolean
lg_ddl_is_type (const LgLexeme *word)
{
  return find_row (word, G_MAXUINT) >= 0;
}

static gboolean
mentions (LgWords words, const char *choices)
{
  return lg_words_seek (&words, choices);
}

/* Leaves @number alone for a word such as MAX or *. */
static gboolean
take_number (LgWords *sizes, int *number)
{
  LgWords item = lg_words_take_item (sizes);
  int sign = lg_words_take (&item, "-") ? -1 : 1;

  if (lg_words_peek (&item, 0)->kind != LG_LEXEME_NUMBER)
    return FALSE;
  *number = sign * (int) MIN (g_ascii_strtoull (item.at->start, NULL, 10), G_MAXINT / 2);
  return TRUE;
}

/* A negative scale rounds to tens or hundreds. */
static void
set_digits (LgDdlType *type, int precision, int scale)
{
  if (precision > 0)
    type->before = MAX (precision - scale, 0);
  if (scale <= 0 && precision > 0 && type->before <= MOST_INTEGER_DIGITS)
    type->type = LG_TYPE_INTEGER;
  else
    type->after = MAX (scale, 0);
}

static void
read_size (LgDdlType *type, int row, LgWords sizes, LgVendor vendor)
{
  gboolean is_written = lg_words_remain (&sizes);
  int first = is_written && types[row].size != SIZE_NONE ? 0 : types[row].first,
      second = types[row].second;

  switch (types[row].size)
    {
    case SIZE_VALUES:
      type->values = sizes;
      break;
    case SIZE_DIGITS:
      take_number (&sizes, &first);
      if (take_number (&sizes, &second) || first > 0)
        set_digits (type, first, second);
      break;
    case SIZE_LENGTH:
      type->counts_bytes = vendor == LG_VENDOR_ORACLE && !mentions (sizes, "CHAR");
      take_number (&sizes, &first);
      G_GNUC_FALLTHROUGH;
    case SIZE_NONE:
    default:
      type->length = first > 0 ? first : -1;
    }
}

/* Returns: the name that the table of types has. SQL Server's tools put it in brackets. */
static LgLexeme
take_type_name (const LgDdl *ddl, LgWords *words)
{
  const char *name;

  lg_words_take (words, "NATIONAL");
  name = lg_ddl_take_full_name (ddl, words).name;
  if (name == NULL)
    name = "";
  else if (g_ascii_strcasecmp (name, "bit") != 0 && lg_words_take (words, "VARYING"))
    name = "varchar";
  return (LgLexeme){ LG_LEXEME_WORD, name, name + strlen (name) };
}

LgDdlType
lg_ddl_read_type (const LgDdl *ddl, LgWords words)
{
  LgDdlType type = { LG_TYPE_TEXT, .length = -1, .before = -1, .after = -1 };
  gboolean is_written = lg_words_remain (&words);
  LgLexeme name = take_type_name (ddl, &words);
  int row = find_row (&name, 1U << ddl->vendor), width = 1;
  LgWords sizes = { 0 }, rest = words;
  gboolean has_width;

  lg_words_seek (&rest, "(");
  lg_words_take_group (&rest, &sizes);
  has_width = take_number (&(LgWords){ sizes.at, sizes.end }, &width);
  if (row < 0 || mentions (words, "[ ARRAY RAW VARYING")
      || (lg_lexeme_is (&name, "bit") && width != 1)
      || (lg_lexeme_is (&name, "time") && mentions (words, "WITH")))
    {
      type.is_unknown = is_written;
      return type;
    }

  /* This is how MySQL writes BOOLEAN. */
  if (lg_lexeme_is (&name, "tinyint") && has_width && width == 1 && !mentions (words, "UNSIGNED"))
    {
      type.type = LG_TYPE_BOOLEAN;
      return type;
    }
  type.type = types[row].type;
  type.min = types[row].min;
  type.max = types[row].max;
  if (mentions (words, "UNSIGNED ZEROFILL") && lg_type_is_number (type.type))
    {
      type.min = "0";
      type.max = types[row].unsigned_max;
    }
  type.is_numbered = (types[row].traits & IS_NUMBERED) != 0;
  type.is_computed = (types[row].traits & IS_COMPUTED) != 0;
  type.counts_bytes = (types[row].traits & COUNTS_BYTES) != 0;
  type.standard = (types[row].traits & IS_UUID) != 0 ? "uuid" : NULL;
  read_size (&type, row, sizes, ddl->vendor);
  type.counts_bytes &= type.length >= 0 && g_ascii_tolower (*name.start) != 'n';
  return type;
}
