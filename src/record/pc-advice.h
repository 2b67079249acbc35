/* What is wrong with a plan, or went wrong in a run, and what to do about it. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#define PC_PLAN_ERROR (pc_plan_error_quark ())

typedef enum
{
  PC_PLAN_ERROR_SYNTAX,
  PC_PLAN_ERROR_UNKNOWN_NAME,
  PC_PLAN_ERROR_INVALID,
  PC_PLAN_ERROR_LIMIT,
} PcPlanError;

GQuark pc_plan_error_quark (void);

/* Sets a PC_PLAN_ERROR and returns FALSE. */
gboolean pc_plan_fail (GError **error, PcPlanError code, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

typedef enum
{
  PC_ADVICE_ERROR,   /* there will be, or is, no recording */
  PC_ADVICE_WARNING, /* the recording differs from what was asked for */
  PC_ADVICE_NOTE,
} PcAdviceLevel;

typedef struct
{
  PcAdviceLevel level;
  const char *kind; /* static, such as "no-pmu" */
  char *message;
  char *remedy; /* a shell line, or NULL */
  gboolean root_helps;
} PcAdvice;

GPtrArray *pc_advice_list_new (void);

/* Keeps the list in order of level, and adds the same message only once. */
PcAdvice *pc_advice_add (GPtrArray *list, PcAdviceLevel level, const char *kind, const char *format,
                         ...) G_GNUC_PRINTF (4, 5);
void pc_advice_set_remedy (PcAdvice *self, const char *remedy, gboolean root_helps);

const PcAdvice *pc_advice_find (GPtrArray *list, const char *kind);
gboolean pc_advice_has_level (GPtrArray *list, PcAdviceLevel level);
gboolean pc_advice_root_helps (GPtrArray *list);

G_END_DECLS
