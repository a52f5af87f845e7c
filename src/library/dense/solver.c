#include "library/dense/cusolver.h"
#include "library/dense/lapack.h"
#include "library/dense/versions.h"

blz_status blz_solver_prepare(const blz_device *device)
{
    return device->backend == &blz_cuda_backend ? blz_cusolver_load() : blz_lapack_load();
}

blz_status blz_solver_prepare_eigen(const blz_device *device)
{
    BLZ_TRY(blz_solver_prepare(device));
    if (device->backend == &blz_cuda_backend && !blz_cusolver.geev)
        return blz_fail(BLZ_ERR_UNSUPPORTED, "eig of a matrix that is not Hermitian needs the "
                                             "cuSOLVER of CUDA 12.6 update 2 or later");
    return BLZ_OK;
}

#define VERSIONS(cpu, cuda) .on_cpu = (cpu), .on_cuda = (cuda)

const blz_procedure blz_lu_procedure = {"LU", VERSIONS(blz_lapack_lu, blz_cusolver_lu)};
const blz_procedure blz_cholesky_procedure = {"Cholesky",
                                              VERSIONS(blz_lapack_cholesky, blz_cusolver_cholesky)};
const blz_procedure blz_substitution_procedure = {
    "substitution", VERSIONS(blz_lapack_substitute, blz_cusolver_substitute)};
const blz_procedure blz_page_solver_procedure = {
    "solver of pages", VERSIONS(blz_lapack_solve_pages, blz_cusolver_solve_pages)};
const blz_procedure blz_qr_procedure = {"QR", VERSIONS(blz_lapack_qr, blz_cusolver_qr)};
const blz_procedure blz_pivoted_qr_procedure = {
    "pivoted QR", VERSIONS(blz_lapack_pivoted_qr, blz_gpu_pivoted_qr)};
const blz_procedure blz_form_q_procedure = {"Q", VERSIONS(blz_lapack_form_q, blz_cusolver_form_q)};
const blz_procedure blz_svd_procedure = {"SVD", VERSIONS(blz_lapack_svd, blz_cusolver_svd)};
const blz_procedure blz_hermitian_eigen_procedure = {
    "Hermitian eigensolver", VERSIONS(blz_lapack_hermitian_eigen, blz_cusolver_hermitian_eigen)};
const blz_procedure blz_eigen_procedure = {"eigensolver",
                                           VERSIONS(blz_lapack_eigen, blz_cusolver_eigen)};
