/* The package file: a zip of a manifest and the configuration. Nothing is unpacked to disk. */
#include "exchange/formats/lg-formats-private.h"
#include "report/lg-sink-private.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n-lib.h>

#define PACKAGE_FORMAT 1
#define PACKAGE_KIND "loadgate-package"
#define MANIFEST "manifest.json"
#define CONFIGURATION "configuration.json"
#define MAX_MEMBERS 1000
#define BLOCK_SIZE 65536

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_read_free)

static JsonNode *
make_manifest (const LgPackage *package, const char *configuration)
{
  g_autofree char *checksum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, configuration, -1);
  JsonObject *manifest, *checksums;
  JsonNode *node = lg_json_new_object (&manifest);

  json_object_set_string_member (manifest, "kind", PACKAGE_KIND);
  json_object_set_int_member (manifest, "format", PACKAGE_FORMAT);
  lg_json_put (manifest, "sha256", lg_json_new_object (&checksums));
  json_object_set_string_member (checksums, CONFIGURATION, checksum);
  lg_json_put (manifest, "needed", lg_package_list_needs (package));
  return node;
}

static char *
dup_file_text (JsonNode *node)
{
  g_autofree char *text = lg_json_dup_text (node, TRUE);
  return g_strconcat (text, "\n", NULL);
}

static gboolean
write_member (LgSink *sink, const char *name, const char *text, GError **error)
{
  if (!lg_sink_start_member (sink, name, error))
    return FALSE;
  g_string_append (lg_sink_get_text (sink), text);
  return TRUE;
}

gboolean
lg_package_write_zip (const LgPackage *package, const char *path, GError **error)
{
  g_autoptr (JsonNode) json = lg_package_to_json (package);
  g_autofree char *configuration = dup_file_text (json);
  g_autoptr (JsonNode) manifest_json = make_manifest (package, configuration);
  g_autofree char *manifest = dup_file_text (manifest_json);
  g_autoptr (LgSink) sink = lg_sink_open (package->project, path, LG_SINK_ZIP, NULL, error);

  return sink != NULL && write_member (sink, MANIFEST, manifest, error)
         && write_member (sink, CONFIGURATION, configuration, error)
         && lg_sink_finish (sink, error);
}

static gboolean
refuse_damaged (const LgRulesFile *file, const char *cause, GError **error)
{
  return lg_fail (error, LG_MODEL_ERROR, LG_MODEL_ERROR_SYNTAX,
                  _ ("%s is damaged, or is not a Loadgate package: %s. Export it again."),
                  file->path, cause);
}

typedef struct
{
  GString *manifest;
  GString *configuration;
  GPtrArray *others; /* names */
} Members;

static gboolean
unpack_member (const LgRulesFile *file, Archive *zip, GString *text, GError **error)
{
  char block[BLOCK_SIZE];
  la_ssize_t n_read;

  while ((n_read = archive_read_data (zip, block, sizeof block)) > 0)
    {
      g_string_append_len (text, block, n_read);
      if (text->len > LG_MAX_CONFIG_BYTES)
        return lg_fail (error, LG_MODEL_ERROR, LG_MODEL_ERROR_LIMIT,
                        _ ("%s unpacks to more than 64 MiB, the limit for a configuration."),
                        file->path);
    }
  return n_read == 0 || refuse_damaged (file, _ ("its contents cannot be unpacked"), error);
}

static gboolean
unpack (const LgRulesFile *file, Members *members, GError **error)
{
  g_autoptr (Archive) zip = archive_read_new ();
  struct archive_entry *entry;

  /* The seekable reader needs the directory at the end, and so notices a file that is cut off. */
  archive_read_support_format_zip_seekable (zip);
  int status = archive_read_open_memory (zip, file->bytes, file->size);
  while (status >= ARCHIVE_WARN && members->others->len < MAX_MEMBERS
         && (status = archive_read_next_header (zip, &entry)) >= ARCHIVE_WARN
         && status != ARCHIVE_EOF)
    {
      const char *name = archive_entry_pathname (entry);
      GString *text = g_strcmp0 (name, MANIFEST) == 0        ? members->manifest
                      : g_strcmp0 (name, CONFIGURATION) == 0 ? members->configuration
                                                             : NULL;
      if (text == NULL)
        g_ptr_array_add (members->others, g_utf8_make_valid (name != NULL ? name : "", -1));
      else if (text->len > 0)
        return refuse_damaged (file, _ ("it has a member twice"), error);
      else if (!unpack_member (file, zip, text, error))
        return FALSE;
    }
  return status == ARCHIVE_EOF || refuse_damaged (file, _ ("it cannot be read as a zip"), error);
}

static gboolean
check_manifest (const LgRulesFile *file, const Members *members, JsonNode *root, GError **error)
{
  gint64 format;

  if (g_strcmp0 (lg_json_find_text (root, "kind"), PACKAGE_KIND) != 0)
    return refuse_damaged (file, _ ("it has no valid manifest"), error);

  JsonObject *manifest = json_node_get_object (root);
  JsonNode *format_node = lg_json_find (manifest, "format");
  if (format_node == NULL || !lg_json_read_count (format_node, G_MAXINT, &format, NULL)
      || format < 1)
    return refuse_damaged (file, _ ("it has no valid manifest"), error);
  if (format > PACKAGE_FORMAT)
    return lg_fail (error, LG_MODEL_ERROR, LG_MODEL_ERROR_TOO_NEW,
                    _ ("%s is a package of format %d, which is newer than this Loadgate reads "
                       "(format %d). Update Loadgate."),
                    file->path, (int) format, PACKAGE_FORMAT);

  g_autofree char *checksum = g_compute_checksum_for_data (
      G_CHECKSUM_SHA256, (const guchar *) members->configuration->str, members->configuration->len);
  return g_strcmp0 (lg_json_find_text (lg_json_find (manifest, "sha256"), CONFIGURATION), checksum)
             == 0
         || refuse_damaged (file, _ ("its configuration does not match the checksum"), error);
}

JsonNode *
lg_package_read (const LgRulesFile *file, GError **error)
{
  g_autoptr (GString) manifest = g_string_new (NULL);
  g_autoptr (GString) configuration = g_string_new (NULL);
  g_autoptr (GPtrArray) others = lg_names_new ();
  Members members = { manifest, configuration, others };

  if (!unpack (file, &members, error))
    return NULL;

  g_autoptr (JsonNode) facts = lg_json_parse (manifest->str, (gssize) manifest->len, NULL, NULL);
  if (!check_manifest (file, &members, facts, error))
    return NULL;
  for (guint i = 0; i < others->len; i++)
    lg_leave_out (file->left_out, _ ("The package’s member “%s” is not part of the format."),
                  (const char *) others->pdata[i]);

  JsonNode *root =
      lg_json_parse (configuration->str, (gssize) configuration->len, file->path, error);
  if (root != NULL && JSON_NODE_HOLDS_OBJECT (root))
    lg_json_put (json_node_get_object (root), "needed",
                 json_object_dup_member (json_node_get_object (facts), "needed"));
  return root;
}
