/* Phone numbers in international form: a plus, a calling code, and the number within that. */
#include "model/kinds/standards/lg-standards-private.h"

typedef struct
{
  char country[3];
  guint16 code;
} CallingCode;

static const CallingCode calling_codes[] = {
  { "AD", 376 }, { "AE", 971 }, { "AF", 93 },  { "AG", 1 },   { "AI", 1 },   { "AL", 355 },
  { "AM", 374 }, { "AO", 244 }, { "AQ", 672 }, { "AR", 54 },  { "AS", 1 },   { "AT", 43 },
  { "AU", 61 },  { "AW", 297 }, { "AX", 358 }, { "AZ", 994 }, { "BA", 387 }, { "BB", 1 },
  { "BD", 880 }, { "BE", 32 },  { "BF", 226 }, { "BG", 359 }, { "BH", 973 }, { "BI", 257 },
  { "BJ", 229 }, { "BL", 590 }, { "BM", 1 },   { "BN", 673 }, { "BO", 591 }, { "BQ", 599 },
  { "BR", 55 },  { "BS", 1 },   { "BT", 975 }, { "BW", 267 }, { "BY", 375 }, { "BZ", 501 },
  { "CA", 1 },   { "CC", 61 },  { "CD", 243 }, { "CF", 236 }, { "CG", 242 }, { "CH", 41 },
  { "CI", 225 }, { "CK", 682 }, { "CL", 56 },  { "CM", 237 }, { "CN", 86 },  { "CO", 57 },
  { "CR", 506 }, { "CU", 53 },  { "CV", 238 }, { "CW", 599 }, { "CX", 61 },  { "CY", 357 },
  { "CZ", 420 }, { "DE", 49 },  { "DJ", 253 }, { "DK", 45 },  { "DM", 1 },   { "DO", 1 },
  { "DZ", 213 }, { "EC", 593 }, { "EE", 372 }, { "EG", 20 },  { "EH", 212 }, { "ER", 291 },
  { "ES", 34 },  { "ET", 251 }, { "FI", 358 }, { "FJ", 679 }, { "FK", 500 }, { "FM", 691 },
  { "FO", 298 }, { "FR", 33 },  { "GA", 241 }, { "GB", 44 },  { "GD", 1 },   { "GE", 995 },
  { "GF", 594 }, { "GG", 44 },  { "GH", 233 }, { "GI", 350 }, { "GL", 299 }, { "GM", 220 },
  { "GN", 224 }, { "GP", 590 }, { "GQ", 240 }, { "GR", 30 },  { "GS", 500 }, { "GT", 502 },
  { "GU", 1 },   { "GW", 245 }, { "GY", 592 }, { "HK", 852 }, { "HN", 504 }, { "HR", 385 },
  { "HT", 509 }, { "HU", 36 },  { "ID", 62 },  { "IE", 353 }, { "IL", 972 }, { "IM", 44 },
  { "IN", 91 },  { "IO", 246 }, { "IQ", 964 }, { "IR", 98 },  { "IS", 354 }, { "IT", 39 },
  { "JE", 44 },  { "JM", 1 },   { "JO", 962 }, { "JP", 81 },  { "KE", 254 }, { "KG", 996 },
  { "KH", 855 }, { "KI", 686 }, { "KM", 269 }, { "KN", 1 },   { "KP", 850 }, { "KR", 82 },
  { "KW", 965 }, { "KY", 1 },   { "KZ", 7 },   { "LA", 856 }, { "LB", 961 }, { "LC", 1 },
  { "LI", 423 }, { "LK", 94 },  { "LR", 231 }, { "LS", 266 }, { "LT", 370 }, { "LU", 352 },
  { "LV", 371 }, { "LY", 218 }, { "MA", 212 }, { "MC", 377 }, { "MD", 373 }, { "ME", 382 },
  { "MF", 590 }, { "MG", 261 }, { "MH", 692 }, { "MK", 389 }, { "ML", 223 }, { "MM", 95 },
  { "MN", 976 }, { "MO", 853 }, { "MP", 1 },   { "MQ", 596 }, { "MR", 222 }, { "MS", 1 },
  { "MT", 356 }, { "MU", 230 }, { "MV", 960 }, { "MW", 265 }, { "MX", 52 },  { "MY", 60 },
  { "MZ", 258 }, { "NA", 264 }, { "NC", 687 }, { "NE", 227 }, { "NF", 672 }, { "NG", 234 },
  { "NI", 505 }, { "NL", 31 },  { "NO", 47 },  { "NP", 977 }, { "NR", 674 }, { "NU", 683 },
  { "NZ", 64 },  { "OM", 968 }, { "PA", 507 }, { "PE", 51 },  { "PF", 689 }, { "PG", 675 },
  { "PH", 63 },  { "PK", 92 },  { "PL", 48 },  { "PM", 508 }, { "PN", 64 },  { "PR", 1 },
  { "PS", 970 }, { "PT", 351 }, { "PW", 680 }, { "PY", 595 }, { "QA", 974 }, { "RE", 262 },
  { "RO", 40 },  { "RS", 381 }, { "RU", 7 },   { "RW", 250 }, { "SA", 966 }, { "SB", 677 },
  { "SC", 248 }, { "SD", 249 }, { "SE", 46 },  { "SG", 65 },  { "SH", 290 }, { "SI", 386 },
  { "SJ", 47 },  { "SK", 421 }, { "SL", 232 }, { "SM", 378 }, { "SN", 221 }, { "SO", 252 },
  { "SR", 597 }, { "SS", 211 }, { "ST", 239 }, { "SV", 503 }, { "SX", 1 },   { "SY", 963 },
  { "SZ", 268 }, { "TC", 1 },   { "TD", 235 }, { "TG", 228 }, { "TH", 66 },  { "TJ", 992 },
  { "TK", 690 }, { "TL", 670 }, { "TM", 993 }, { "TN", 216 }, { "TO", 676 }, { "TR", 90 },
  { "TT", 1 },   { "TV", 688 }, { "TW", 886 }, { "TZ", 255 }, { "UA", 380 }, { "UG", 256 },
  { "US", 1 },   { "UY", 598 }, { "UZ", 998 }, { "VA", 39 },  { "VC", 1 },   { "VE", 58 },
  { "VG", 1 },   { "VI", 1 },   { "VN", 84 },  { "VU", 678 }, { "WF", 681 }, { "WS", 685 },
  { "XK", 383 }, { "YE", 967 }, { "YT", 262 }, { "ZA", 27 },  { "ZM", 260 }, { "ZW", 263 },
};

/* Those of Ascension, and of services that are in no country. */
static const guint16 other_codes[] = { 247, 800, 808, 870, 881, 882, 883, 888, 979 };

/* How many digits follow a calling code, where that is well known. None of them starts with 0. */
static const struct
{
  guint16 code;
  guint8 fewest;
  guint8 most;
} lengths[] = {
  { 1, 10, 10 },  { 7, 10, 10 },  { 27, 9, 9 },   { 30, 10, 10 }, { 31, 7, 11 },  { 32, 8, 9 },
  { 33, 9, 9 },   { 34, 9, 9 },   { 36, 8, 9 },   { 40, 9, 9 },   { 41, 9, 9 },   { 43, 4, 13 },
  { 44, 9, 10 },  { 45, 8, 8 },   { 46, 6, 10 },  { 47, 8, 8 },   { 48, 9, 9 },   { 49, 5, 13 },
  { 52, 10, 11 }, { 55, 10, 11 }, { 61, 6, 10 },  { 64, 8, 10 },  { 65, 8, 11 },  { 81, 9, 10 },
  { 86, 9, 12 },  { 90, 10, 10 }, { 91, 10, 11 }, { 351, 9, 9 },  { 353, 7, 10 }, { 358, 5, 12 },
  { 420, 9, 9 },  { 421, 9, 9 },
};

#define FEWEST_DIGITS 7
#define MOST_DIGITS 15
#define N_CODES 1000

static gboolean
is_calling_code (guint code)
{
  static guint8 known[N_CODES];
  static gsize is_filled;

  if (g_once_init_enter (&is_filled))
    {
      for (gsize i = 0; i < G_N_ELEMENTS (calling_codes); i++)
        known[calling_codes[i].code] = TRUE;
      for (gsize i = 0; i < G_N_ELEMENTS (other_codes); i++)
        known[other_codes[i]] = TRUE;
      g_once_init_leave (&is_filled, TRUE);
    }
  return known[code];
}

/* No calling code starts another. Returns: how many digits it has, or 0 if there is none. */
static guint
read_calling_code (const LgCompact *number, guint *code)
{
  *code = 0;
  for (guint i = 0; i < MIN (number->len, 3) && number->text[0] != '0'; i++)
    if (is_calling_code (*code = *code * 10 + (guint) (number->text[i] - '0')))
      return i + 1;
  return 0;
}

static LgConformity
judge_length (const LgCandidate *candidate, const LgCompact *number, guint code, guint code_length)
{
  guint fewest = FEWEST_DIGITS - code_length, most = MOST_DIGITS - code_length;
  guint length = number->len - code_length;

  for (gsize i = 0; i < G_N_ELEMENTS (lengths); i++)
    if (lengths[i].code == code)
      {
        if (number->text[code_length] == '0')
          return lg_candidate_fail (candidate, _ ("the 0 after +%u is not dialled from abroad"),
                                    code);
        fewest = lengths[i].fewest;
        most = lengths[i].most;
      }
  if (length < fewest || length > most)
    return lg_candidate_fail (candidate,
                              length < fewest ? _ ("it has too few digits after +%u")
                                              : _ ("it has too many digits after +%u"),
                              code);
  return LG_STANDARD_MET;
}

/* In +44 (0)20, the brackets say that the 0 is not dialled from abroad. */
static void
drop_bracketed_zero (LgCell text, LgCompact *number, guint code_length)
{
  const char *zero = memmem (text.text, text.len, "(0)", strlen ("(0)"));
  guint n_before = 0;

  for (const char *at = text.text; zero != NULL && at < zero; at++)
    n_before += g_ascii_isdigit (*at) ? 1 : 0;
  if (n_before != code_length)
    return;
  memmove (number->text + n_before, number->text + n_before + 1, LG_COMPACT_SIZE - n_before - 1);
  number->len--;
}

LgConformity
lg_judge_phone (const LgCandidate *candidate)
{
  const LgCountry *country = lg_country_find (candidate->country);
  const CallingCode *wanted =
      country != NULL ? LG_FIND_BY_COUNTRY (country->code, calling_codes) : NULL;
  guint plus = candidate->text.len > 1 && candidate->text.text[0] == '(';
  LgCandidate rest = { { candidate->text.text + plus + 1, candidate->text.len - plus - 1 },
                       .why = candidate->why };
  LgCompact number;
  guint code, code_length;

  if (candidate->text.len == 0 || candidate->text.text[plus] != '+')
    return wanted != NULL
               ? lg_candidate_fail (candidate, _ ("it does not start with +%u"), wanted->code)
               : lg_candidate_fail (candidate, _ ("it does not start with + and a calling code"));
  if (!lg_candidate_compact (&rest, " -./()", "", &number))
    return LG_STANDARD_BROKEN;
  if ((code_length = read_calling_code (&number, &code)) == 0)
    return lg_candidate_fail (candidate, _ ("no country’s calling code follows the +"));
  if (wanted != NULL && code != wanted->code)
    return lg_candidate_fail (candidate, _ ("it starts with +%u, but those of %s start with +%u"),
                              code, country->code, wanted->code);
  drop_bracketed_zero (rest.text, &number, code_length);
  if (judge_length (candidate, &number, code, code_length) != LG_STANDARD_MET)
    return LG_STANDARD_BROKEN;
  if (country != NULL && wanted == NULL)
    return lg_candidate_pass_over (candidate, _ ("the calling code of %s (%s) is not known"),
                                   country->name, country->code);
  return candidate->country.text != NULL && country == NULL
             ? lg_candidate_pass_over_country (candidate)
             : LG_STANDARD_MET;
}
