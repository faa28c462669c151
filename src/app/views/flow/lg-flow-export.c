#include "views/flow/lg-flow-export.h"

#include <cairo-svg.h>
#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-navigation.h"
#include "report/lg-output.h"

/* Twice the size, to stay sharp on slides, unless that passes what viewers can open. */
#define PNG_SCALE 2.0
#define MAX_PNG_SIDE 16000

typedef struct
{
  char *path;
  cairo_surface_t *recording;
  char *xml;
} Export;

static void
export_free (gpointer data)
{
  Export *export = data;

  g_free (export->path);
  cairo_surface_destroy (export->recording);
  g_free (export->xml);
  g_free (export);
}

static cairo_status_t
append_bytes (void *content, const unsigned char *data, unsigned int length)
{
  g_string_append_len (content, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

static gboolean
render (cairo_surface_t *recording, gboolean as_svg, GString *content, GError **error)
{
  cairo_rectangle_t size;

  cairo_recording_surface_get_extents (recording, &size);

  double scale = as_svg ? 1 : MIN (PNG_SCALE, MAX_PNG_SIDE / MAX (size.width, size.height));
  cairo_surface_t *surface =
      as_svg ? cairo_svg_surface_create_for_stream (append_bytes, content, size.width, size.height)
             : cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) (size.width * scale),
                                           (int) (size.height * scale));
  cairo_t *cr = cairo_create (surface);

  cairo_scale (cr, scale, scale);
  cairo_set_source_surface (cr, recording, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  if (as_svg)
    cairo_surface_finish (surface);

  cairo_status_t status = as_svg
                              ? cairo_surface_status (surface)
                              : cairo_surface_write_to_png_stream (surface, append_bytes, content);
  cairo_surface_destroy (surface);
  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error (error, LG_REPORT_ERROR, LG_REPORT_ERROR_UNWRITABLE,
                 _ ("The picture could not be drawn: %s."), cairo_status_to_string (status));
  return status == CAIRO_STATUS_SUCCESS;
}

static gpointer
write_file (LgWork *work, gpointer input, GError **error)
{
  const Export *export = input;
  g_autofree char *name = g_ascii_strdown (export->path, -1);
  gboolean is_svg = g_str_has_suffix (name, ".svg");
  g_autoptr (GString) content = g_string_new (NULL);
  g_autoptr (LgOutput) output = NULL;

  if (g_str_has_suffix (name, ".xml"))
    g_string_assign (content, export->xml);
  else if (!is_svg && !g_str_has_suffix (name, ".png"))
    {
      g_set_error_literal (error, LG_REPORT_ERROR, LG_REPORT_ERROR_FORMAT,
                           _ ("End the file’s name in .svg, .png or .xml."));
      return NULL;
    }
  else if (!render (export->recording, is_svg, content, error))
    return NULL;

  output = lg_output_open_for (lg_work_get_project_path (work), export->path, error);
  if (output != NULL && lg_output_write (output, content->str, content->len, error))
    lg_output_finish (output, error);
  return NULL;
}

static void
on_written (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  lg_tell_exported (owner, ((Export *) input)->path, error);
}

void
lg_flow_export (LgWorker *worker, const char *path, cairo_surface_t *recording, char *xml)
{
  static const LgWorkType type = { write_file, on_written, export_free };
  Export *export = g_new (Export, 1);

  *export = (Export){ g_strdup (path), recording, xml };
  lg_worker_run (worker, &type, lg_find_project_path (lg_worker_get_owner (worker)), export);
}
