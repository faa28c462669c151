#include "exchange/suggest/lg-header-hints.h"

#include "value/lg-variants.h"

/* Returns: (transfer full): the words of @header, also where only a capital parts them. */
static GStrv
split_header (const char *header)
{
  g_autoptr (GString) parted = g_string_new (NULL);
  g_autoptr (GString) folded = g_string_new (NULL);

  for (const char *at = header; *at != '\0'; at++)
    {
      g_string_append_c (parted, *at);
      if ((g_ascii_islower (at[0]) && g_ascii_isupper (at[1]))
          || (g_ascii_isalpha (at[0]) && g_ascii_isdigit (at[1])))
        g_string_append_c (parted, ' ');
    }
  lg_variant_fold (lg_cell_from_string (parted->str), " ", folded);
  return g_strsplit (folded->str, " ", -1);
}

static gboolean
is_among (const char *word, const char *words)
{
  gsize size = strlen (word);

  for (const char *at = strstr (words, word); at != NULL; at = strstr (at + 1, word))
    if ((at == words || at[-1] == ' ') && (at[size] == ' ' || at[size] == '\0'))
      return TRUE;
  return FALSE;
}

static gboolean
has_word (GStrv own, const char *words)
{
  for (; *own != NULL; own++)
    if (is_among (*own, words))
      return TRUE;
  return FALSE;
}

gboolean
lg_header_has_word (const char *header, const char *words)
{
  g_auto (GStrv) own = split_header (header);

  return has_word (own, words);
}

guint
lg_header_get_hints (const char *header)
{
  g_auto (GStrv) own = split_header (header);
  const char *last = NULL;
  guint hints = 0;

  for (GStrv word = own; *word != NULL; word++)
    last = g_ascii_isdigit (**word) ? last : *word;
  if (last == NULL)
    return 0;
  if (is_among (last, "id key code no nr number ref sku uuid guid"))
    hints |= LG_HINT_KEY;
  if (is_among (last, "code sku zip zipcode postcode plz phone telephone tel fax ean gtin upc isbn "
                      "barcode npi fips account"))
    hints |= LG_HINT_CODE;
  if (is_among (last, "name surname supplier vendor customer payee"))
    hints |= LG_HINT_NAME;
  if (has_word (own, "invoice order transaction txn payment receipt booking voucher posting"))
    hints |= LG_HINT_EVENT;
  if ((hints & (LG_HINT_KEY | LG_HINT_CODE)) != 0
      || has_word (own, "count number qty quantity year month day days"))
    return hints;
  if (has_word (own, "amount amt price cost fee balance spend revenue salary vat tax net gross "
                     "debit credit betrag preis kosten saldo"))
    return hints | LG_HINT_MONEY | LG_HINT_MEASURE;
  return has_word (own, "rate ratio weight percent pct") ? hints | LG_HINT_MEASURE : hints;
}
