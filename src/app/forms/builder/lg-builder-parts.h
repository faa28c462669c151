/* What the builder's files share. */
#pragma once

#include "forms/builder/lg-builder.h"
#include "forms/builder/lg-tree.h"

#define LG_TYPE_PALETTE (lg_palette_get_type ())
G_DECLARE_FINAL_TYPE (LgPalette, lg_palette, LG, PALETTE, AdwBin)

/* A group or a term on the canvas. */
#define LG_TYPE_CARD (lg_card_get_type ())
G_DECLARE_FINAL_TYPE (LgCard, lg_card, LG, CARD, GtkBox)

typedef struct _LgDrag LgDrag;

struct _LgBuilder
{
  AdwBin parent_instance;

  LgPalette *palette;
  AdwBin *room; /* beside the palette */
  GtkScrolledWindow *scroller;
  AdwBin *canvas;
  GtkFixed *drag_layer;
  GtkWidget *drop_line;
  GtkWidget *ghost;

  const LgTable *table;
  LgColumnValues *values;
  gboolean for_guard;
  LgCondition *root;    /* always a group */
  gboolean had_no_root; /* the condition came as a lone term, and goes back as one if it can */
  LgCondition *current; /* the group that the palette adds to */
  GHashTable *cards;    /* LgCondition -> LgCard */
  GPtrArray *removed;   /* nodes whose cards have yet to go */
  LgCondition *to_focus;
  gboolean focus_inside;
  guint rebuild_source;
  guint fit_source;
  LgDrag *drag;
};

/* Each of these changes the tree, and emits "changed". */
void lg_builder_add (LgBuilder *self, const char *part, LgPlace place);
void lg_builder_put (LgBuilder *self, LgCondition *node, LgPlace place);
void lg_builder_remove (LgBuilder *self, LgCondition *node);

/* Says that @node was edited in place. */
void lg_builder_edited (LgBuilder *self, LgCondition *node, gpointer typed_in);

/* The same, when its card has to be made anew. */
void lg_builder_renew (LgBuilder *self, LgCondition *node);

void lg_builder_set_current (LgBuilder *self, LgCondition *group);

LgDrag *lg_drag_new (LgBuilder *builder);
void lg_drag_cancel (LgDrag *drag);
void lg_drag_free (LgDrag *drag);

/* Signal: picked (const char *part), on a click or Enter. */
void lg_palette_fill (LgPalette *self, const LgTable *table, gboolean for_guard);

/* Returns: (nullable): the part, if @widget is a row of a palette. @label is set to its text. */
const char *lg_palette_get_part (GtkWidget *widget, const char **label);

LgCard *lg_card_new (LgBuilder *builder, LgCondition *node);
LgCondition *lg_card_get_node (LgCard *self);

/* Returns: the box for a group's cards. */
GtkBox *lg_card_get_body (LgCard *self);

/* Brings its name, problem and actions up to date with the tree. */
void lg_card_refresh (LgCard *self);
gboolean lg_card_has_problem (LgCard *self);

/* Moves the focus to the control that comes next when the card is new. */
void lg_card_focus_inside (LgCard *self);

/* @counts (nullable) has one for each LgTruth; @truth is one, or -1. */
void lg_card_show_trace (LgCard *self, const gint64 *counts, int truth);

/* Returns: (transfer floating): the controls of a term. @first is set to the one to fill in. */
GtkWidget *lg_term_controls_new (LgBuilder *builder, LgCondition *term, GtkWidget **first);

/* Appends an operator and its operands to @box, a wrap box. @side is "Old value" or "New value",
 * which may have no test; NULL in a rule's term. Returns: the control to fill in. */
GtkWidget *lg_test_line_fill (GtkWidget *box, LgBuilder *builder, LgCondition *term, LgTest **test,
                              const char *side);

/* Returns: (transfer floating): a compact drop-down. Takes @list. */
GtkWidget *lg_card_drop_down_new (const char *name, GtkStringList *list, guint selected);
