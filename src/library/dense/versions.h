/* The versions of solver.h's procedures. */
#ifndef BLZ_LIBRARY_DENSE_VERSIONS_H
#define BLZ_LIBRARY_DENSE_VERSIONS_H

#include "library/dense/binding.h"
#include "library/dense/solver.h"

blz_procedure_version blz_lapack_lu, blz_cusolver_lu;
blz_procedure_version blz_lapack_cholesky, blz_cusolver_cholesky;
blz_procedure_version blz_lapack_substitute, blz_cusolver_substitute;
blz_procedure_version blz_lapack_solve_pages, blz_cusolver_solve_pages;
blz_procedure_version blz_lapack_qr, blz_cusolver_qr;
blz_procedure_version blz_lapack_pivoted_qr, blz_gpu_pivoted_qr;
blz_procedure_version blz_lapack_form_q, blz_cusolver_form_q;
blz_procedure_version blz_lapack_svd, blz_cusolver_svd;
blz_procedure_version blz_lapack_hermitian_eigen, blz_cusolver_hermitian_eigen;
blz_procedure_version blz_lapack_eigen, blz_cusolver_eigen;

/* NULL for an output that the job lacks. */
static inline void *blz_output_page(const blz_job *job, int output, int64_t page)
{
    const blz_solver_detail *detail = job->detail;
    const blz_operand *whole = &job->outputs[output];

    if (!whole->memory)
        return NULL;
    return blz_element_at(whole->memory, whole->type, whole->numel / detail->pages * page);
}

#endif
