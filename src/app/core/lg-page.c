#include "core/lg-page.h"

typedef struct
{
  LgSession *session;
  char *subtitle;
  GtkWidget *header_start;
  GtkWidget *header_end;
  GActionGroup *actions;
  GtkWidget *child;
} LgPagePrivate;

enum
{
  PROP_SESSION = 1,
  PROP_SUBTITLE,
  PROP_HEADER_START,
  PROP_HEADER_END,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];
static guint open_project_signal;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (LgPage, lg_page, ADW_TYPE_BIN)

LgSession *
lg_page_get_session (LgPage *self)
{
  LgPagePrivate *priv = lg_page_get_instance_private (self);

  return priv->session;
}

LgConfig *
lg_page_get_config (gpointer self)
{
  return lg_session_get_config (lg_page_get_session (self));
}

const char *
lg_page_get_project_path (gpointer self)
{
  return lg_session_get_path (lg_page_get_session (self));
}

void
lg_page_set_subtitle (LgPage *self, const char *subtitle)
{
  g_object_set (self, "subtitle", subtitle, NULL);
}

void
lg_page_open_project (LgPage *self, LgSession *session, const char *id, GVariant *argument)
{
  g_signal_emit (self, open_project_signal, 0, session, id, argument);
}

/* The header bar is outside the page, so its widgets do not inherit the page's actions. */
static void
share_actions (LgPagePrivate *priv, GtkWidget *widget)
{
  if (widget != NULL && priv->actions != NULL)
    gtk_widget_insert_action_group (widget, "page", priv->actions);
}

void
lg_page_set_actions (LgPage *self, GActionGroup *actions)
{
  LgPagePrivate *priv = lg_page_get_instance_private (self);

  g_set_object (&priv->actions, actions);
  share_actions (priv, GTK_WIDGET (self));
  share_actions (priv, priv->header_start);
  share_actions (priv, priv->header_end);
}

void
lg_page_reconnect_actions (LgPage *self)
{
  LgPagePrivate *priv = lg_page_get_instance_private (self);

  lg_page_set_actions (self, priv->actions);
}

static void
take_header_widget (LgPagePrivate *priv, GtkWidget **place, GtkWidget *widget)
{
  if (widget != NULL)
    g_object_ref_sink (widget);
  g_clear_object (place);
  *place = widget;
  share_actions (priv, widget);
}

static void
lg_page_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  LgPagePrivate *priv = lg_page_get_instance_private (LG_PAGE (object));

  switch (id)
    {
    case PROP_SESSION:
      priv->session = g_value_dup_object (value);
      break;
    case PROP_SUBTITLE:
      g_free (priv->subtitle);
      priv->subtitle = g_value_dup_string (value);
      break;
    case PROP_HEADER_START:
      take_header_widget (priv, &priv->header_start, g_value_get_object (value));
      break;
    case PROP_HEADER_END:
      take_header_widget (priv, &priv->header_end, g_value_get_object (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
lg_page_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  LgPagePrivate *priv = lg_page_get_instance_private (LG_PAGE (object));

  switch (id)
    {
    case PROP_SESSION:
      g_value_set_object (value, priv->session);
      break;
    case PROP_SUBTITLE:
      g_value_set_string (value, priv->subtitle != NULL ? priv->subtitle : "");
      break;
    case PROP_HEADER_START:
      g_value_set_object (value, priv->header_start);
      break;
    case PROP_HEADER_END:
      g_value_set_object (value, priv->header_end);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
on_config_changed (LgPage *self)
{
  if (LG_PAGE_GET_CLASS (self)->config_changed != NULL)
    LG_PAGE_GET_CLASS (self)->config_changed (self);
}

static void
on_data_changed (LgPage *self)
{
  if (LG_PAGE_GET_CLASS (self)->data_changed != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    LG_PAGE_GET_CLASS (self)->data_changed (self);
}

static void
lg_page_constructed (GObject *object)
{
  LgSession *session = lg_page_get_session (LG_PAGE (object));

  G_OBJECT_CLASS (lg_page_parent_class)->constructed (object);
  if (session == NULL)
    return;
  g_signal_connect_object (session, "config-changed", G_CALLBACK (on_config_changed), object,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "data-changed", G_CALLBACK (on_data_changed), object,
                           G_CONNECT_SWAPPED);
  on_config_changed (LG_PAGE (object));
}

static void
lg_page_dispose (GObject *object)
{
  LgPagePrivate *priv = lg_page_get_instance_private (LG_PAGE (object));

  g_clear_object (&priv->header_start);
  g_clear_object (&priv->header_end);
  g_clear_object (&priv->actions);
  G_OBJECT_CLASS (lg_page_parent_class)->dispose (object);
  g_clear_object (&priv->child);
}

static void
lg_page_finalize (GObject *object)
{
  LgPagePrivate *priv = lg_page_get_instance_private (LG_PAGE (object));

  g_clear_object (&priv->session);
  g_free (priv->subtitle);
  G_OBJECT_CLASS (lg_page_parent_class)->finalize (object);
}

static void
lg_page_class_init (LgPageClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->set_property = lg_page_set_property;
  object_class->get_property = lg_page_get_property;
  object_class->constructed = lg_page_constructed;
  object_class->dispose = lg_page_dispose;
  object_class->finalize = lg_page_finalize;

  properties[PROP_SESSION] =
      g_param_spec_object ("session", NULL, NULL, LG_TYPE_SESSION, flags | G_PARAM_CONSTRUCT_ONLY);
  properties[PROP_SUBTITLE] = g_param_spec_string ("subtitle", NULL, NULL, "", flags);
  properties[PROP_HEADER_START] =
      g_param_spec_object ("header-start", NULL, NULL, GTK_TYPE_WIDGET, flags);
  properties[PROP_HEADER_END] =
      g_param_spec_object ("header-end", NULL, NULL, GTK_TYPE_WIDGET, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
  open_project_signal =
      g_signal_new ("open-project", LG_TYPE_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 3, LG_TYPE_SESSION, G_TYPE_STRING, G_TYPE_VARIANT);
}

/* gtk_widget_dispose_template() unparents a bound child without telling AdwBin, which then does so
 * again. That is harmless as long as the child is alive. */
static void
keep_child (LgPage *self)
{
  LgPagePrivate *priv = lg_page_get_instance_private (self);

  g_set_object (&priv->child, adw_bin_get_child (ADW_BIN (self)));
}

static void
lg_page_init (LgPage *self)
{
  g_signal_connect (self, "notify::child", G_CALLBACK (keep_child), NULL);
}
