/* gate.h: one run over some suites. Opening it gives a flat list of jobs; when each has its result, it is judged. */
#ifndef LM_RUN_SUITE_GATE_H
#define LM_RUN_SUITE_GATE_H

#include "core/gate/goldens.h"
#include "core/result/verdict.h"
#include "platform/overwrite.h"
#include "platform/stage.h"
#include "run/suite/shoot.h"

typedef struct {
    lm_strings suites;       /* files, or folders of them */
    lm_strings only;         /* patterns; with none, every shot is wanted */
    const lm_request *typed; /* its assignments go to every rendered shot */
    bool updating;
} lm_gate_options;

typedef struct {
    const lm_suite *suite;
    lm_suite_shot *shot;
    const char *file_name; /* "suite/shot": safe, and no other shot's, whichever are wanted */
    lm_stage *goldens;     /* its suite's, which is committed only if the update is not blocked */
} lm_job;

typedef struct {
    lm_arena *arena;
    bool updating;
    size_t count; /* of suites, and so of each of these three */
    lm_shot_list *shot_lists;
    lm_goldens *goldens;
    lm_stage **stages;
    LM_LIST(lm_job) jobs;
    lm_protected_files inputs;   /* the files that it reads, but for the golden pictures */
    lm_protected_files pictures; /* those */
    lm_strings dropped_pictures; /* that an update leaves with no golden */
} lm_gate;

/* Reads the suites, their scenes and their goldens, and finds every mistake that shows before a shot is taken. */
bool lm_gate_open(lm_arena *arena, const lm_gate_options *options, lm_loader *loader, lm_gate *gate, lm_error *err);

/* Reads every picture that a shot will be given or matched with, so that it counts among a shard's inputs. */
bool lm_gate_read_pictures(const lm_gate *gate, lm_error *err);

/* The PNG that an update makes a checked shot's golden picture; empty where it stays as it is. */
lm_bytes lm_gate_new_golden(const lm_gate *gate, lm_arena *arena, const lm_job *job, const lm_checked_shot *checked);
/* Gives the job's shot its result, and stages that picture and its digest, where they are not empty. */
bool lm_gate_store_result(const lm_gate *gate, const lm_job *job, const lm_shot_result *result, lm_bytes new_golden,
                          lm_bytes new_digest, lm_error *err);

/* Fills the verdict, and adds it to the result, which must already say what drew it. When updating, it stages the
 * golden files and discards those that are blocked; no other run can then update them until the arena is released. */
bool lm_gate_judge(lm_gate *gate, lm_result *result, lm_verdict *verdict, lm_error *err);
/* Puts the new goldens in their places. */
bool lm_gate_commit(const lm_gate *gate, lm_error *err);

/* Fails, with no place, if writing `path`, which may be NULL, would replace a file that the gate reads. */
bool lm_gate_check_output(const lm_gate *gate, const char *path, lm_error *err);

#endif
