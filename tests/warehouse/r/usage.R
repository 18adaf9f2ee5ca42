# Writes usage.json, the reference for test_usage.py. Run in this folder: Rscript usage.R
# The data are simulated here.
library(jsonlite)
set.seed(5)
n <- 80
a <- round(rnorm(n), 3)
b <- round(0.4 * a + rnorm(n), 3)
mean_ <- plogis(0.2 + 0.4 * a - 0.5 * b + 0.1 * a * b)
share <- round(rbeta(n, 12 * mean_, 12 * (1 - mean_)), 4)
amount <- round(rgamma(n, 5, 5 / exp(0.3 * a - 0.2 * b)), 4)
design <- cbind(1, a, b, a * b)

deviance_ <- function(p) {
  mu <- plogis(design %*% p[1:4])
  -sum(dbeta(share, mu * exp(p[5]), (1 - mu) * exp(p[5]), log = TRUE))
}
beta_fit <- optim(rep(0, 5), deviance_, method = "BFGS", hessian = TRUE, control = list(reltol = 1e-14))
gamma_fit <- glm(amount ~ a * b, Gamma("log"), control = list(epsilon = 1e-12))
partial <- function(x, y, z) cor(resid(lm(x ~ z)), resid(lm(y ~ z)))

write_json(list(
  data = data.frame(a, b, share, amount),
  beta = beta_fit$par[1:4], beta_errors = sqrt(diag(solve(beta_fit$hessian)))[1:4],
  gamma = unname(coef(gamma_fit)),
  pearson = partial(share, a, b), pearson_p = coef(summary(lm(share ~ a + b)))["a", 4],
  spearman = partial(rank(share), rank(a), rank(b)),
  spearman_p = coef(summary(lm(rank(share) ~ rank(a) + rank(b))))[2, 4],
  vif = 1 / (1 - summary(lm(a ~ b + share))$r.squared)
), "usage.json", digits = 12, auto_unbox = TRUE, dataframe = "columns")
