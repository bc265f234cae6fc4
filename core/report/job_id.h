// A job's id: "j" and eight small letters or digits.
#pragma once

#include <stdbool.h>

enum { JOB_ID_LENGTH = 9 };

// What every link to a job has before the id, whatever its subdomain.
#define JOBS_AT "aihub.qualcomm.com/jobs/"

// Whether `text` starts with a job id that no further letter or digit extends.
bool job_id_at(const char *text);
// The same where nothing else says that it is an id. A word such as "javabuild" is none.
bool job_id_is_plain_at(const char *text);
// The id in the first ".../jobs/ID" of `text`, or NULL.
const char *job_id_in_url(const char *text);
