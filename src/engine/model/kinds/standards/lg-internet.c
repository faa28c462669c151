/* Email, web and IP addresses, and UUIDs. Only their form is judged: nothing is looked up. */
#include "model/kinds/standards/lg-standards-private.h"

#include <arpa/inet.h>

#define LONGEST_EMAIL 254
#define LONGEST_MAILBOX 64
#define LONGEST_LABEL 63

/* Returns: the first character that is neither a letter or digit of any script nor one of the
 * @signs; or NULL. */
static const char *
find_stray (const char *at, const char *end, const char *signs)
{
  for (; at < end; at = g_utf8_next_char (at))
    if ((guchar) *at < 0x80
            ? !g_ascii_isalnum (*at) && (*at == '\0' || strchr (signs, *at) == NULL)
            : !g_unichar_isalnum (g_utf8_get_char (at)) && !g_unichar_ismark (g_utf8_get_char (at)))
      return at;
  return NULL;
}

static gboolean
has_loose_dot (const char *start, const char *end)
{
  return *start == '.' || end[-1] == '.' || memmem (start, end - start, "..", 2) != NULL;
}

static LgConformity
judge_domain (const LgCandidate *candidate, const char *start, const char *end, const char *signs)
{
  const char *stray = find_stray (start, end, signs), *label = start;

  if (start == end)
    return lg_candidate_fail (candidate, _ ("it has no domain, such as example.org"));
  if (stray != NULL)
    return lg_candidate_fail_at (candidate, stray);
  if (has_loose_dot (start, end))
    return lg_candidate_fail (candidate, _ ("its domain has a dot too many"));
  for (const char *at = start; at <= end; at++)
    if (at == end || *at == '.')
      {
        if (*label == '-' || at[-1] == '-')
          return lg_candidate_fail (candidate,
                                    _ ("a part of its domain starts or ends with a hyphen"));
        if (g_utf8_strlen (label, at - label) > LONGEST_LABEL)
          return lg_candidate_fail (candidate, _ ("a part of its domain is too long"));
        if (at == end && label > start && (at - label < 2 || g_ascii_isdigit (*label)))
          break;
        if (at == end)
          return LG_STANDARD_MET;
        label = at + 1;
      }
  return lg_candidate_fail (candidate, _ ("no domain ends in “.%.*s”"), (int) (end - label), label);
}

LgConformity
lg_judge_email (const LgCandidate *candidate)
{
  const char *start = candidate->text.text, *end = start + candidate->text.len;
  const char *at = memchr (start, '@', candidate->text.len), *stray;

  if (at == NULL)
    return lg_candidate_fail (candidate, _ ("it has no @"));
  if (memchr (at + 1, '@', end - at - 1) != NULL)
    return lg_candidate_fail (candidate, _ ("it has more than one @"));
  if (at == start)
    return lg_candidate_fail (candidate, _ ("it has nothing before the @"));
  if ((stray = find_stray (start, at, ".!#$%&'*+-/=?^_`{|}~")) != NULL)
    return lg_candidate_fail_at (candidate, stray);
  if (has_loose_dot (start, at))
    return lg_candidate_fail (candidate, _ ("it has a dot too many before the @"));
  if (at - start > LONGEST_MAILBOX || end - start > LONGEST_EMAIL)
    return lg_candidate_fail (candidate, _ ("it is too long"));
  if (judge_domain (candidate, at + 1, end, ".-") != LG_STANDARD_MET)
    return LG_STANDARD_BROKEN;
  if (memchr (at, '.', end - at) == NULL)
    return lg_candidate_fail (candidate, _ ("its domain has no ending, such as .org"));
  return LG_STANDARD_MET;
}

static gboolean
is_ip_address (LgCell text)
{
  char address[INET6_ADDRSTRLEN] = { 0 };
  struct in6_addr bytes;

  if (text.len >= sizeof address)
    return FALSE;
  memcpy (address, text.text, text.len);
  return inet_pton (strchr (address, ':') != NULL ? AF_INET6 : AF_INET, address, &bytes) == 1;
}

LgConformity
lg_judge_ip (const LgCandidate *candidate)
{
  if (is_ip_address (candidate->text))
    return LG_STANDARD_MET;
  if (memchr (candidate->text.text, ':', candidate->text.len) != NULL)
    return lg_candidate_fail (candidate,
                              _ ("it is not eight groups of up to four hexadecimal digits, "
                                 "or fewer around one “::”"));
  return lg_candidate_fail (candidate,
                            _ ("it is not four numbers from 0 to 255, without leading zeros"));
}

static gboolean
has_known_scheme (const char *url)
{
  static const char *const starts[] = { "https://", "http://", "ftp://", "ftps://", "sftp://" };

  for (gsize i = 0; i < G_N_ELEMENTS (starts); i++)
    if (g_ascii_strncasecmp (url, starts[i], strlen (starts[i])) == 0)
      return TRUE;
  return FALSE;
}

LgConformity
lg_judge_url (const LgCandidate *candidate)
{
  g_autofree char *url = lg_cell_dup_string (candidate->text);
  g_autofree char *host = NULL;
  g_autoptr (GError) error = NULL;

  if (!has_known_scheme (url))
    return lg_candidate_fail (candidate, _ ("it does not start with https://, http:// or ftp://"));
  for (const char *at = url; *at != '\0'; at = g_utf8_next_char (at))
    if (!g_unichar_isgraph (g_utf8_get_char (at)) || strchr ("\"<>\\", *at) != NULL)
      return lg_candidate_fail_at (candidate, at);
  if (!g_uri_split (url, G_URI_FLAGS_ENCODED | G_URI_FLAGS_NON_DNS, NULL, NULL, &host, NULL, NULL,
                    NULL, NULL, &error))
    return lg_candidate_fail (candidate, "%s",
                              error->code == G_URI_ERROR_BAD_PORT
                                  ? _ ("its port is not a number up to 65535")
                              : error->code == G_URI_ERROR_BAD_HOST
                                  ? _ ("its domain cannot be read")
                                  : _ ("a “%” in it is not followed by two hexadecimal digits"));
  return is_ip_address (lg_cell_from_string (host))
             ? LG_STANDARD_MET
             : judge_domain (candidate, host, host + strlen (host), ".-_");
}

LgConformity
lg_judge_uuid (const LgCandidate *candidate)
{
  const char *text = candidate->text.text;
  LgCompact uuid;

  if (!lg_candidate_compact (candidate, "-", "ABCDEF", &uuid))
    return LG_STANDARD_BROKEN;
  if (uuid.len != 32 || candidate->text.len != 36 || text[8] != '-' || text[13] != '-'
      || text[18] != '-' || text[23] != '-')
    return lg_candidate_fail (candidate,
                              _ ("it is not groups of 8, 4, 4, 4 and 12 characters with hyphens"));
  return LG_STANDARD_MET;
}
