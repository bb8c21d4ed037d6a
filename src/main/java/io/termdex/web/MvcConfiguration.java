package io.termdex.web;

import io.termdex.web.problem.ProblemResolver;
import io.termdex.web.request.QueryRecords;
import io.termdex.web.request.StrictParameters;
import java.util.List;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.convert.converter.Converter;
import org.springframework.core.convert.converter.ConverterFactory;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.format.FormatterRegistry;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** How parameters are bound and errors are answered, for every route. */
@Configuration(proxyBeanMethods = false)
class MvcConfiguration implements WebMvcConfigurer {
  @Override
  public void addInterceptors(InterceptorRegistry registry) {
    registry.addInterceptor(new StrictParameters()).excludePathPatterns("/v3/**", "/swagger-ui*");
  }

  @Override
  public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
    var conversions = new DefaultConversionService();
    conversions.addConverterFactory(new AnyCaseEnums());
    resolvers.add(new QueryRecords(conversions));
  }

  @Override
  public void addFormatters(FormatterRegistry registry) {
    registry.addConverterFactory(new AnyCaseEnums());
    // Spring would split a lone value at its commas, and a source may hold commas.
    registry.addConverter(String.class, List.class, List::of);
  }

  @Override
  public void configureHandlerExceptionResolvers(List<HandlerExceptionResolver> resolvers) {
    resolvers.add(new ProblemResolver());
  }

  /** Reads sort=count as COUNT. Boot's converter throws and catches for that, on every request. */
  private static final class AnyCaseEnums implements ConverterFactory<String, Enum<?>> {
    @Override
    public <T extends Enum<?>> Converter<String, T> getConverter(Class<T> type) {
      return text -> {
        for (T constant : type.getEnumConstants()) {
          if (constant.name().equalsIgnoreCase(text)) {
            return constant;
          }
        }
        throw new IllegalArgumentException("No such " + type.getSimpleName());
      };
    }
  }
}
