from threadpoolctl import ThreadpoolController

from acronymist.system.blas import one_blas_thread


def test_the_limit_lasts_until_the_last_user_leaves():
    libraries = ThreadpoolController().select(user_api="blas")

    def fewest():
        return min((library["num_threads"] for library in libraries.info()), default=None)

    with libraries.limit(limits=2):
        before = libraries.info()
        with one_blas_thread:
            with one_blas_thread:
                pass
            # Apple's library has no setting.
            assert fewest() in (1, None)
        assert libraries.info() == before
