# Writes stepwise.json, the reference for test_stepwise.py. Run in this folder: Rscript stepwise.R
# The data are simulated here, so that the file holds nobody's data set.
suppressMessages({library(MASS); library(rms); library(cluster); library(jsonlite)})

simulated <- function(seed, n, p, effects, outliers) {
  set.seed(seed)
  x <- round(matrix(rnorm(n * p), n) + 0.8 * rnorm(n), 3)  # A shared factor correlates the predictors
  x[, 2] <- round(x[, 2] + x[, 1], 3)
  y <- x[, seq_along(effects), drop = FALSE] %*% effects + rnorm(n)
  y[seq_len(outliers)] <- y[seq_len(outliers)] + 6
  data.frame(x, y = round(y, 3))
}

reference <- function(data) {
  first <- stepAIC(lm(y ~ ., data), direction = "both", trace = 0)
  kept <- abs(rstudent(first)) <= 2.5
  rest <- data[kept, ]
  final <- stepAIC(lm(y ~ ., rest), direction = "both", trace = 0)
  corrected <- replicate(20, rms::validate(ols(formula(final), rest, x = TRUE, y = TRUE), B = 200)["R-square", "index.corrected"])
  rho <- cor(data[names(data) != "y"], method = "spearman")
  list(
    data = data, first = as.list(coef(first)), studentised = unname(rstudent(first)), final = as.list(coef(final)),
    r_squared = summary(final)$r.squared, corrected = mean(corrected), corrected_sd = sd(corrected),
    heights = sort(diana(as.dist(1 - rho^2))$height)
  )
}

sets <- list(
  simulated(1, 60, 11, c(1, 0, -0.6, 0.4), 2),
  simulated(2, 27, 12, c(0.9, 0.5), 1),
  simulated(3, 120, 6, c(0.3, 0.2, 0.2), 3),
  simulated(4, 40, 9, c(-1, 1, 0.3, 0.3), 0)
)
write_json(lapply(sets, reference), "stepwise.json", digits = 12, auto_unbox = TRUE, dataframe = "columns")
